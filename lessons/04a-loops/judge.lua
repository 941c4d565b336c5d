local judge = require("judging")

---@return integer drawn, integer places
local function row_of(wanted)
  judge.run("flowers = " .. wanted)
  judge.hold("", 1)
  local drawn, places, seen = judge.placed(judge.FLOWER), 0, {}
  for _, flower in ipairs(drawn) do
    local place = flower.x // 3 .. " " .. flower.y // 3
    places, seen[place] = places + (seen[place] and 0 or 1), true
  end
  return #drawn, places
end

judge.goal("There are many flowers", function()
  local drawn, places = row_of(7)
  judge.need(drawn > 1, "There is no row yet. Put the `spr` inside a `for` loop.")
  judge.need(places > drawn / 2, "The flowers are drawn on top of each other. Use `i * 10` as their x.")
end)

-- Flowers that are drawn when none is asked for are ornaments, unless the loop starts from 0.
judge.goal("`flowers` says how many", function()
  local _, ornaments = row_of(-1)
  for _, wanted in ipairs { 3, 9 } do
    local _, places = row_of(wanted)
    judge.need(places - ornaments == wanted,
      "I set `flowers` to {1}, and I see {2}. Count from 1 to `flowers`.", wanted, places)
  end
  judge.need(#judge.all(judge.FLOWER) >= 5, "Most of the flowers are off the screen, or hidden.")
end)
