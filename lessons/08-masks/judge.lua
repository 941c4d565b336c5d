local follow = require("following")
local judge = require("judging")

judge.uses_own_map = true
follow.game()
wallset { colors = { 8 }, mapx = 16 }

local function is_wet(hero, way)
  return boxhit { x = hero.x + (way and way.x or 0), y = hero.y + (way and way.y or 0) }
end

local function walk_to_shore(way, ...)
  judge.restart()
  for _, place in ipairs { ... } do follow.steer(place[1], place[2]) end
  local function watch()
    judge.need(not is_wet(follow.hero()), "The chick walks into the water. `wallset` needs both `colors` and `mapx`.")
  end
  local at_shore = judge.hold(way.name, 90, function()
    watch()
    return is_wet(follow.hero(), way)
  end)
  judge.need(at_shore, "The chick stops at {1},{2}, short of the water.", follow.hero().x, follow.hero().y)
  judge.hold(way.name, 4, watch)
end

judge.goal("It stops at the very shore", function()
  for _, y in ipairs { 48, 60, 74 } do walk_to_shore(follow.RIGHT, { 24, y }) end
  walk_to_shore(follow.DOWN, { 24, 24 }, { 88, 24 })
  walk_to_shore(follow.UP, { 24, 96 }, { 62, 96 })
  walk_to_shore(follow.LEFT, { 24, 24 }, { 106, 72 })
end)

judge.goal("The room's walls still work", function()
  for _, way in ipairs { follow.LEFT, follow.UP, follow.RIGHT, follow.DOWN } do follow.walk_into(way) end
end)
