local judge = require("judging")

local function face()
  local number = judge.number_near(64, 61)
  judge.need(number, "I cannot see the number. Keep its `print` line in `_draw`.")
  return number
end

---@return number[] rolls, table<number, boolean> seen
local function roll(times, seed)
  local rolls, seen = {}, {}
  judge.restart(seed)
  for i = 1, times do
    judge.tap("o")
    rolls[i] = face()
    seen[rolls[i]] = true
  end
  return rolls, seen
end

judge.goal("Z rolls a random number", function()
  local rolls = roll(12, 1)
  judge.need(judge.first(rolls, function(number) return number ~= rolls[1] end),
    "I rolled 12 times, and always got {1}. Use `rnd` inside the `if`.", rolls[1])
  judge.hold("", 45)
  local settled = face()
  judge.need(not judge.hold("", 12, function() return face() ~= settled end),
    "The dice rolls when I press nothing. Put the roll inside the `if`.")
  judge.need(table.concat(rolls, " ") ~= table.concat(roll(12, 2), " "),
    "The numbers come in the same order every time. Use `rnd`.")
end)

judge.goal("It is whole, from 1 to 6", function()
  local rolls, seen = roll(100, 3)
  for _, number in ipairs(rolls) do
    judge.need(number % 1 == 0, "I rolled {1}. `flr` makes it whole.", number)
    judge.need(number >= 1, "I rolled {1}. Add 1, so that the lowest roll is 1.", number)
    judge.need(number <= 6, "I rolled {1}, and a dice only goes up to 6.", number)
  end
  for number = 1, 6 do judge.need(seen[number], "In 100 rolls, I never got a {1}.", number) end
end)
