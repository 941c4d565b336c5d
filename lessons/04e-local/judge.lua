local follow = require("following")
local judge = require("judging")

follow.game()

judge.goal("The chick walks left and right", function()
  for _, way in ipairs { follow.LEFT, follow.RIGHT } do
    judge.hold(way.name, 2)
    local start = follow.hero()
    judge.hold(way.name, 5)
    local now = follow.hero()
    judge.need(now.x ~= start.x or now.x < 116, "Drawing the fence still changes the chick's `x`.")
    judge.need((now.x - start.x) * way.x > 0, "The chick does not follow {1}. Its own `x` must stay shared.", way.arrow)
  end
end)

judge.goal("The fence is still there", function()
  local crates = judge.all(judge.CRATE)
  judge.need(#crates >= 8 and abs(crates[#crates].x - crates[1].x) >= 56,
    "The fence has gone. Keep it, with an `x` of its own.")
end)
