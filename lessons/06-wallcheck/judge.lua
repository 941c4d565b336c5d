local follow = require("following")
local judge = require("judging")

judge.uses_own_map = true
follow.game()

local function every_way(how)
  for _, way in ipairs(follow.WAYS) do
    judge.restart()
    follow.walk_into(way, how)
    if way.x == 0 then
      judge.restart()
      follow.steer(30, follow.hero().y)
      follow.walk_into(way, how)
    end
  end
end

local function distance(buttons)
  judge.restart()
  local start = follow.hero()
  judge.hold(buttons, 2)
  return judge.apart(start, follow.hero())
end

judge.goal("It stops exactly at each wall", function() every_way {} end)

judge.goal("A dash does too", function()
  judge.need(distance("left x") > distance("left") * 1.4,
    "X does not dash any more. Keep the line that raises `speed`.")
  every_way { with = "x" }
  judge.restart()
  follow.wander(40, 3, { "", "x" }, follow.need_clear_of_walls)
end)

judge.goal("It slides along a wall", function()
  for _, ways in ipairs { { follow.RIGHT, follow.DOWN }, { follow.UP, follow.LEFT } } do
    judge.restart()
    follow.walk_into(ways[1])
    local before = follow.hero()
    judge.hold(ways[1].name .. " " .. ways[2].name, 4, follow.need_clear_of_walls)
    judge.need(judge.apart(follow.hero(), before) > 0,
      "Pressed against a wall, the chick sticks, and cannot slide along it.")
  end
end)
