local follow = require("following")
local judge = require("judging")

judge.uses_own_map = true
follow.game()

local TAP = { tap = true }

local function both_ways(first, second)
  follow.walk_into(first, TAP)
  follow.walk_into(second, TAP)
end

judge.goal("Walls stop it left and right", function() both_ways(follow.LEFT, follow.RIGHT) end)

judge.goal("Walls stop it up and down", function()
  both_ways(follow.UP, follow.DOWN)
  judge.restart()
  for _ = 1, 3 do judge.tap("left") end
  both_ways(follow.UP, follow.DOWN)
end)

judge.goal("It never lands in a wall", function()
  for _, way in ipairs(follow.WAYS) do
    for steps = 0, 1 do
      judge.restart()
      for _ = 1, steps do judge.tap(way.name) end
      for _ = 1, 5 do judge.tap(way.name .. " x", follow.need_clear_of_walls) end
    end
  end
  judge.restart()
  follow.wander(120, 1, { "" }, follow.need_clear_of_walls)
end)
