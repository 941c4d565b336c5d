local follow = require("following")
local judge = require("judging")

judge.uses_own_map = true
follow.game()

local GEMS = { { x = 28, y = 60 }, { x = 60, y = 96 }, { x = 100, y = 24 } }

judge.goal("Crates stop the chick", function()
  local crates = judge.filter(judge.all(judge.CRATE), function(crate) return not boxhit(crate) end)
  judge.need(#crates >= 3, "Some of the three crates are missing.")
  follow.need_one_move(follow.LEFT)
  for _, walk in ipairs {
    { follow.RIGHT }, { follow.UP }, { follow.LEFT, 60, 88 }, { follow.DOWN, 30, 60 }, { follow.LEFT, 60, 44, 110, 62 },
  } do
    judge.restart()
    for i = 2, #walk, 2 do follow.steer(walk[i], walk[i + 1]) end
    follow.walk_into(walk[1], { crates = crates })
  end
  follow.walk_into(follow.RIGHT, { crates = crates })
end)

judge.goal("It picks up each gem it touches", function()
  follow.collect(follow.gems(GEMS), { { 28, 60 }, { 44, 76 }, { 60, 96 }, { 76, 44 }, { 100, 24 } })
  judge.restart()
  follow.collect(follow.gems(GEMS), { { 76, 44 }, { 100, 24 }, { 76, 76 }, { 60, 96 }, { 60, 76 }, { 28, 60 } })
end)
