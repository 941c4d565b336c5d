local follow = require("following")
local judge = require("judging")

judge.uses_own_map = true
follow.game()

local function both_ways(first, second)
  follow.need_one_move(first)
  follow.walk_into(first)
  follow.walk_into(second)
end

judge.goal("Walls stop it left and right", function() both_ways(follow.LEFT, follow.RIGHT) end)

judge.goal("Walls stop it up and down", function()
  both_ways(follow.UP, follow.DOWN)
  follow.wander(20, 8, { "" }, follow.need_clear_of_walls)
end)
