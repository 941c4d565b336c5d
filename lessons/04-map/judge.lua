local follow = require("following")
local judge = require("judging")

judge.uses_own_map = true
follow.game()

local function whole_map()
  return judge.memory(0x2000, 0x1000)
end

-- A flower that goes about with the chick is not planted. These are such flowers' distances from it.
local carried = {}

local function flowers_since(before)
  local hero = follow.hero()
  return judge.filter(judge.placed(judge.FLOWER), function(flower)
    local distance = { x = flower.x - hero.x, y = flower.y - hero.y }
    return not judge.first(before, function(old) return judge.apart(old, flower) < 3 end)
      and not judge.first(carried, function(old) return judge.apart(old, distance) < 1 end)
  end)
end

local function note_carried()
  local hero = follow.hero()
  for _, flower in ipairs(judge.placed(judge.FLOWER)) do
    if follow.touch(hero, flower, 8) then add(carried, { x = flower.x - hero.x, y = flower.y - hero.y }) end
  end
end

local function explain_no_flower(hero, before)
  local now = whole_map()
  for i = 1, now == before and 0 or #now do
    local sprite, column, row = now:byte(i), (i - 1) % 128, (i - 1) // 128
    if sprite ~= before:byte(i) then
      judge.need(sprite == judge.FLOWER,
        "Z puts sprite {1} in the map. The flower is 5, and it comes last in `mset`.", sprite)
      judge.fail("The flower went to cell {1},{2}, off the screen. Divide both pixels by 8.", column, row)
    end
  end
  judge.need(judge.cell(hero.x, hero.y % 32) ~= judge.FLOWER and not judge.file("main.lua"):find("mset%s*%(%s*x%s*,"),
    "`mset` is given pixels, so the flower is far off the screen. Divide both by 8.")
  judge.need(not judge.file("main.lua"):find("\n[^-\n]*mset"),
    "`mset` changes no cell when I press Z. Is it inside the `if`, with a column, a row and 5?")
  judge.fail("Z does not change the map. Call `mset` inside the `if`.")
end

local function plant(buttons, frames)
  local before = judge.placed(judge.FLOWER)
  judge.hold(buttons, frames)
  judge.need(#flowers_since(before) == 0, "Flowers appear when I do not press Z. Put `mset` inside the `if`.")
  local hero, cells = follow.hero(), whole_map()
  judge.tap("o")
  local flowers = flowers_since(before)
  if #flowers == 0 then explain_no_flower(hero, cells) end
  local flower = flowers[1]
  judge.need(#flowers == 1, "One press planted {1} flowers.", #flowers)
  judge.need(follow.touch(hero, flower, 0) or not follow.touch({ x = hero.y, y = hero.x }, flower, 0),
    "The column and the row are swapped. The column comes first, and is worked out from `x`.")
  judge.need(follow.touch(hero, flower, 0),
    "The chick was at {1},{2}, but the flower is at {3},{4}.", hero.x, hero.y, flower.x, flower.y)
  return flower
end

judge.goal("The map shows", function()
  if #judge.all(judge.WALL) >= 20 then return end
  local drawn = judge.drawn("map")[1]
  judge.need(drawn, "The map is not drawn. Call `map()` in `_draw`.")
  judge.need(not drawn.erased, "`cls` wipes the map away. Put `map()` after it.")
  judge.fail("The map is drawn, but something covers it, or it is off the screen.")
end)

judge.goal("Z plants a flower where you stand", function()
  note_carried()
  for _, walk in ipairs { { "up", 9 }, { "right up", 11 }, { "left down", 10 } } do
    judge.restart()
    plant(walk[1], walk[2])
  end
end)

judge.goal("Old flowers stay", function()
  local first = plant("up", 8)
  judge.hold("left", 12)
  judge.tap("o")
  judge.hold("down", 12)
  judge.need(judge.first(judge.all(judge.FLOWER), function(flower) return judge.apart(flower, first) < 3 end),
    "The first flower went away. `mset` would keep it in the map.")
  judge.restart()
  plant("up", 8)
  plant("left", 12)
end)
