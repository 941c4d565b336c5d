local follow = require("following")
local judge = require("judging")

follow.game()

judge.goal("`slime` has an x and a y", function()
  judge.need(judge.value("type(slime)") == "table", "There is no table `slime` yet. Make it at the top.")
  judge.need(judge.value("slime.x + slime.y"), "`slime` needs two numbers, named like this: `{x = 100, y = 40}`.")
  judge.need(judge.value("slime ~= chick"), "`slime` and `chick` are one table. Give the slime its own curly brackets.")
end)

judge.goal("Sprite 4 is drawn there", function()
  for _, place in ipairs { { x = 90, y = 20 }, { x = 45, y = 100 } } do
    judge.run(("slime.x, slime.y = %d, %d"):format(place.x, place.y))
    judge.hold("", 1)
    local slime = judge.best(judge.placed(judge.SLIME), function(drawing) return -judge.apart(drawing, place) end)
    judge.need(slime, "I cannot see the slime, which is sprite 4.")
    judge.need(judge.apart(slime, place) <= 4,
      "I moved `slime` to {1},{2}, but its sprite is at {3},{4}.", place.x, place.y, slime.x, slime.y)
    judge.need_seen(slime)
  end
end)
