local follow = require("following")
local judge = require("judging")

follow.game()

local function faces_left_after(buttons, frames)
  judge.hold(buttons, frames)
  return follow.hero().flipped
end

judge.goal("The chick walks about", function()
  for _, way in ipairs(follow.WAYS) do
    local start = follow.hero()
    judge.hold(way.name, 5)
    local now = follow.hero()
    judge.need((now.x - start.x) * way.x + (now.y - start.y) * way.y > 0,
      "The chick does not follow {1}. Draw it at `x, y`.", way.arrow)
    judge.need(not judge.drawn("circfill", function(ball)
      return ball.colour == 8 and ball.w == 9 and not ball.erased and judge.apart({ x = ball.cx, y = ball.cy }, now) < 1
    end)[1], "The red ball is still there. Delete its line.")
    judge.need_seen(now)
  end
end)

judge.goal("It faces the way it walks", function()
  local left, right = faces_left_after("left", 3), faces_left_after("right", 3)
  judge.need(left or not right, "The chick walks backwards. Swap `true` and `false`.")
  judge.need(left or not judge.value("facing_left") and not judge.hold("left", 1, function()
    return judge.value("facing_left")
  end), "`facing_left` is true, but the chick is not mirrored. Write `spr(1, x, y, 1, 1, facing_left)`.")
  judge.need(left, "Walking left, the chick still faces right. Set `facing_left` to true there.")
  judge.need(not right, "Walking right, the chick faces left. Set `facing_left` to false there, with no quotes.")
  for frames = 1, 4 do
    judge.need(faces_left_after("left", frames) and faces_left_after("left", 1)
      and not faces_left_after("right", frames) and not faces_left_after("right", 1),
      "The chick does not always turn when I change direction.")
  end
  for _, way in ipairs { "left", "right" } do
    judge.hold(way, 3)
    judge.need(not follow.hero().upside_down,
      "The chick is upside down. Give `spr` only one value after the width and the height.")
  end
end)

judge.goal("It keeps facing that way", function()
  for _, way in ipairs { "left", "right" } do
    local facing = faces_left_after(way, 3)
    judge.need(faces_left_after("", 20) == facing,
      "The chick turns round when I let go. Remember the way in a variable.")
    judge.need(faces_left_after("up", 3) == facing and faces_left_after("down", 3) == facing,
      "The chick turns round when it walks up or down.")
  end
end)
