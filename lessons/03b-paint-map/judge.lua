local judge = require("judging")

---@return integer longest the most cells that any row has
---@return integer things the cells that differ from the commonest kind
local function survey()
  local longest, cells, kinds, commonest = 0, 0, {}, 0
  for row = 0, 15 do
    local filled = 0
    for sprite in judge.memory(0x2000 + row * 128, 16):gmatch("[^\0]") do
      kinds[sprite] = (kinds[sprite] or 0) + 1
      filled, commonest = filled + 1, max(commonest, kinds[sprite])
    end
    longest, cells = max(longest, filled), cells + filled
  end
  return longest, cells - commonest
end

judge.goal("A floor goes right across", function()
  local longest = survey()
  judge.need(longest > 0 or not judge.memory(0x2000, 0x1000):find("[^\0]"),
    "You painted beyond the screen. It shows only the top left 16 by 16 cells.")
  judge.need(longest > 0, "The map is still empty. Paint it, and save with Ctrl+S.")
  judge.need(longest == 16, "The longest row has {1} of its 16 cells filled.", longest)
end)

judge.goal("There are three other things", function()
  local _, things = survey()
  judge.need(things >= 3, "Add more cells of another sprite. So far: {1} of 3.", things)
end)

judge.goal("The map shows", function()
  judge.hold("", 1)
  local drawn = judge.drawn("map")
  judge.need(drawn[1], "The map is not drawn. Call `map()` in `_draw`.")
  judge.need(not drawn[#drawn].erased, "`cls` wipes the map away. Put `map()` after it.")
end)
