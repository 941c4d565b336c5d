local judge = require("judging")

local function count_after(buttons, frames)
  judge.hold(buttons, frames)
  judge.hold("", 2)
  local number = judge.number_near(64, 62)
  judge.need(number, "I cannot see the number. Keep its `print` line in `_draw`.")
  return number
end

judge.goal("Z adds to the count", function()
  local first = count_after("o", 1)
  judge.need(count_after("", 10) == first, "The count changes when I press nothing. Put the sum inside the `if`.")
  local second = count_after("o", 1)
  judge.need(second ~= first or first == 0, "The count sticks at {1}. Add to what `presses` was before.", first)
  judge.need(second ~= first, "Pressing Z does not change the count. Z is button 4.")
end)

judge.goal("Each press counts once", function()
  local before = count_after("o", 1)
  for _, frames in ipairs { 1, 6, 2, 9, 1, 3, 1, 1, 1, 1, 1 } do
    local added = count_after("o", frames) - before
    judge.need(added == 1 or frames == 1, "One long press added {1}. Use `btnp`, not `btn`.", added)
    judge.need(added == 1, "One press added {1}. It should add 1.", added)
    before = before + 1
  end
end)
