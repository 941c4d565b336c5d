local judge = require("judging")

local function score_after(presses, frames)
  for _ = 1, presses do judge.tap("o") end
  judge.hold("", frames)
  local score = judge.number_near(64, 80)
  judge.need(score, "I cannot see the number. Keep its `print` line in `_draw`.")
  return score
end

judge.goal("Presses score while time is left", function()
  local before = score_after(1, 0)
  judge.need(score_after(0, 10) == before,
    "The score goes up when I press nothing. Both tests must be true: use `and`.")
  local early = score_after(3, 1)
  judge.need(early > before, "There is time left, and my presses do not score.")
  judge.need(score_after(0, 105) < score_after(3, 1), "In the last second, my presses do not score.")
end)

judge.goal("After that, they do not", function()
  local seconds = min(judge.number_near(64, 44) or 5, 60)
  local final = score_after(4, flr(seconds * 30))
  judge.need(score_after(3, 1) <= final, "The time is up, and Z still scores.")
  judge.need(final > 0, "When the time is up, the score is lost. It should stay.")
end)
