local judge = require("judging")

local function try(gems, cups)
  local answer, wanted = judge.value(("points(%d, %d)"):format(gems, cups)), gems * 10 + cups * 50
  judge.need(answer, "`points` gives nothing back. Put `return` before the sum.")
  judge.need(answer == wanted, "`points({1}, {2})` gives {3}. It should give {4}.", gems, cups, answer, wanted)
end

judge.goal("Gems are worth 10", function()
  try(3, 0)
  try(7, 0)
  try(0, 0)
end)

judge.goal("Cups are worth 50", function()
  try(0, 1)
  try(2, 1)
  try(5, 4)
end)
