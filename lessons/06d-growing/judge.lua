local follow = require("following")
local judge = require("judging")

follow.game()

local function flower_at(place)
  return judge.first(judge.placed(judge.FLOWER), function(flower) return judge.apart(flower, place) <= 8 end)
end

local function plant(buttons)
  local before = #judge.placed(judge.FLOWER)
  judge.hold(buttons, 10)
  judge.need(#judge.placed(judge.FLOWER) == before, "Flowers appear when I do not press Z. Put `add` inside the `if`.")
  local hero = follow.hero()
  judge.tap("o")
  judge.need(#judge.placed(judge.FLOWER) > before, "Z does not add a flower to the list.")
  judge.need(flower_at(hero), "The new flower is not where the chick is. Give it `x = chick.x` and `y = chick.y`.")
  return hero
end

judge.goal("Z adds a flower where you stand", function()
  local first = plant("left")
  plant("up")
  judge.need(flower_at(first), "The flowers follow the chick. Add a new table, not `chick` itself.")
end)

judge.goal("The number of flowers shows", function()
  for _, buttons in ipairs { "left", "up", "right", "right", "down" } do
    plant(buttons)
    local total = judge.value("#flowers") or #judge.placed(judge.FLOWER)
    judge.need(judge.shows(total), "`#flowers` is {1}, and I do not see that number. Print it in `_draw`.", total)
  end
end)
