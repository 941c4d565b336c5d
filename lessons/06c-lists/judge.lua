local judge = require("judging")

local function missing_of(total)
  local missing = 0
  for i = 1, total do
    local place = { x = judge.value("gems[" .. i .. "].x") or 0, y = judge.value("gems[" .. i .. "].y") or 0 }
    if not judge.first(judge.all(judge.GEM), function(gem) return judge.apart(gem, place) <= 4 end) then
      missing = missing + 1
    end
  end
  return missing
end

judge.goal("Every gem shows", function()
  local total = tonumber(judge.value("#gems") or 0) or 0
  judge.need(total >= 2, "Keep the list `gems`, with its gems in it.")
  local missing = missing_of(min(total, 20))
  judge.need(missing == 0, "The list has {1} gems, and I see {2} in their places.", total, total - missing)
end)

judge.goal("So does a new one", function()
  judge.run("for i = 1, 3 do local gem = {} for name, value in pairs(gems[1]) do gem[name] = value end "
    .. "gem.x, gem.y = 110, i * 20 + 30 add(gems, gem) end")
  judge.hold("", 1)
  judge.need(missing_of(min(judge.value("#gems") or 0, 23)) == 0,
    "I added gems to the list, and they do not show. Loop over `all(gems)`.")
end)
