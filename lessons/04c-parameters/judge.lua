local judge = require("judging")

-- Any further parameters get a number that does for a size or a colour.
local function parts_at(x, y)
  judge.run(("function _draw() cls(0) tree(%d, %d, 9, 9) end"):format(x, y))
  judge.hold("", 1)
  return judge.drawn(judge.SHAPES .. " line")
end

judge.goal("`tree(x, y)` draws a tree there", function()
  judge.need(judge.value("type(tree)") == "function", "The function `tree` has gone.")
  local here, there, moved = parts_at(30, 90), parts_at(90, 40), 0
  judge.need(#here >= 2, "A tree needs its trunk and its leaves.")
  for i = 1, min(#here, #there) do
    local a, b = here[i], there[i]
    judge.need(abs(b.cx - a.cx + 50) > 9 or abs(b.cy - a.cy - 60) > 9, "`x` and `y` are swapped. `x` comes first.")
    if abs(b.cx - a.cx - 60) < 12 and abs(b.cy - a.cy + 50) < 12 then moved = moved + 1 end
  end
  judge.need(moved > 0, "The tree does not go to `x, y`. Use the parameters inside the function.")
  judge.need(moved == min(#here, #there), "Part of the tree stays behind. Every x and y in it must use the parameters.")
end)

judge.goal("Three trees, in different places", function()
  judge.run([[
    local draw, seen = tree, {}
    trees_planted = 0
    tree = function(x, y, ...)
      local place = tostr(x) .. " " .. tostr(y)
      trees_planted, seen[place] = trees_planted + (seen[place] and 0 or 1), true
      draw(x, y, ...)
    end]])
  judge.hold("", 1)
  local trees = judge.value("trees_planted") or 0
  judge.need(trees >= 3, "Call `tree` with other numbers. Places so far: {1} of 3.", trees)
end)
