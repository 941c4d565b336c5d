local judge = require("judging")

local function take(first, last)
  for gem = 1, last do
    judge.tap("o")
    local score, wanted = judge.number_near(64, 84), gem * 10 + max(gem - 3, 0) * 10
    judge.need(score, "I cannot see the number. Keep its `print` line in `_draw`.")
    judge.need(gem < first or score == wanted,
      "After gem number {1}, the score is {2}. It should be {3}.", gem, score, wanted)
  end
end

judge.goal("The first three gems score 10", function() take(1, 3) end)

judge.goal("Later ones score 20", function() take(4, 9) end)
