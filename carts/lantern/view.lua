-- Draws the room and all that is in it, and the bar above it.

local effects, foes, hero = require("effects"), require("foes"), require("hero")
local places, quest, room = require("places"), require("quest"), require("room")

local view = { TOP = 8 }
local SPARK, SHOT, EMPTY_HEART, WING = 7, 8, 10, 82
local WHITE = { 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7 }

---@param speed number
---@return number from -1 to 1
local function wave(speed)
  return sin(time() * speed)
end

---@param prop table
local function draw_prop(prop)
  local is_fading = prop.burn and prop.burn < 60 and not room.solved and wave(8) > 0
  if prop.tile ~= room.LIT_TORCH or is_fading then return spr(is_fading and room.TORCH or prop.tile, prop.x, prop.y) end
  spr(room.EMBER, prop.x, prop.y - 4 + wave(3) / 2, 1, 1, wave(2) > 0)
  spr(room.TORCH, prop.x, prop.y)
end

---@param plate table
local function draw_plate(plate)
  if plate.pressed then pal { [8] = 11, [10] = 11, [2] = 3, [14] = 10 } end
  spr(plate.tile, plate.x, plate.y)
  pal()
end

---@param crate table
local function draw_crate(crate)
  local plate = boxhit({ x = crate.x + 3, y = crate.y + 3, w = 2, h = 2 }, room.plates)
  if plate then pal(9, 10) end
  spr(room.CRATE, crate.x, crate.y)
  pal()
end

---@param moth table
---@param y number
local function draw_moth(moth, y)
  local span = moth.dazed and 16 or 12 + wave(4) * 4
  sspr(WING % 16 * 8, WING // 16 * 8, 16, 16, moth.x + 2 - span, y - 2, span, 16)
  sspr(WING % 16 * 8, WING // 16 * 8, 16, 16, moth.x + 6, y - 2, span, 16, true)
  spr(foes.MOTH, moth.x, y, 1, 2)
  for i = 1, moth.dazed and 3 or 0 do
    circfill(moth.x + 4 + cos(time() + i / 3) * 8, y + sin(time() + i / 3) * 3, 1, 10)
  end
end

---@param foe table
local function draw_foe(foe)
  local x, bottom = foes.middle(foe), foe.y + foe.oy + foe.h
  local y = foe.y - (foe.height or 0)
  if foe.height then ovalfill(x - 7, bottom - 3, x + 7, bottom + 1, 0) end
  if foe.hurt > 8 then pal(WHITE) end
  if foe.tile == foes.MOTH then
    draw_moth(foe, y)
  elseif foe.tile == foes.KING then
    spr(foe.tile, foe.x, y + (foe.age % 150 // 20 == 2 and wave(10) or 0), 2, 2)
  elseif foe.r then
    spr(foe.tile, foe.x - 3, y - 3, 1, 1, wave(4) > 0)
  else
    spr(foe.tile + (foe.frame or 0), foe.x, y, 1, 1, foe.dx < 0)
  end
  pal()
end

local function draw_staff()
  local x, y = foes.middle(hero)
  local turned = min((hero.SWING - hero.swing) / 8, 1)
  local start = atan2(hero.facex, hero.facey) + 0.2
  for part = max(turned - 0.6, 0), turned, 0.05 do
    circfill(x + cos(start - part * 0.4) * 11, y + sin(start - part * 0.4) * 11, part > turned - 0.3 and 1 or 0, 7)
  end
  local angle = start - turned * 0.4
  line(x + cos(angle) * 3, y + sin(angle) * 3, x + cos(angle) * 11, y + sin(angle) * 11, 9)
end

local function draw_hero()
  local stride = hero.walked // 7 % 2
  if hero.swing > 3 then draw_staff() end
  if hero.safe % 8 >= 4 then return end
  local sprite = hero.facex ~= 0 and 3 + stride or hero.facey > 0 and 1 or 2
  local flips = hero.facex < 0 or hero.facex == 0 and stride == 1
  -- A dark edge makes the yellow coat show on sand.
  for color = 1, 15 do pal(color, 1) end
  for offset in all { { -1, 0 }, { 1, 0 }, { 0, -1 }, { 0, 1 } } do
    spr(sprite, hero.x + offset[1], hero.y + offset[2], 1, 1, flips)
  end
  pal()
  spr(sprite, hero.x, hero.y, 1, 1, flips)
end

-- With this bit of 0x5f34, the colour 0x1800 fills all that is outside a circle.
local function draw_darkness()
  local radius = 58 + wave(1.5)
  poke(0x5f34, 2)
  fillp(0x5a5a.8)
  circfill(hero.x + 4, hero.y + 4, radius - 12, 0x1800)
  fillp(0x0a0a.8)
  circfill(hero.x + 4, hero.y + 4, radius, 0x1800)
  fillp()
  poke(0x5f34, 0)
end

function view.draw_room()
  pal(room.place.area.colors)
  map(room.cellx, room.celly, 0, 0, 16, 15)
  pal()
  foreach(room.plates, draw_plate)
  for pickup in all(room.pickups) do spr(pickup.tile, pickup.x, pickup.y - 0.5 + wave(1)) end
  foreach(room.props, draw_prop)
  foreach(room.crates, draw_crate)
  draw_hero()
  foreach(room.foes, draw_foe)
  if room.place.area.dark and not room.solved then draw_darkness() end
  for shot in all(room.shots) do spr(SHOT, shot.x - 2, shot.y - 2) end
  for spark in all(hero.sparks) do spr(SPARK, spark.x - 2, spark.y - 2) end
  effects.draw()
end

-- It has a square for each room of this area that has been seen.
local function draw_small_map()
  for number, place in pairs(places) do
    if place.area == room.place.area then
      local x, y = 103 + number % 8 * 3, number // 8 * 2
      local color = number == quest.room and (wave(2) > 0 and 10 or 9) or quest.has(quest.SEEN, number) and 13 or 1
      line(x, y, x + 1, y, color)
    end
  end
end

function view.draw_bar()
  rectfill(0, 0, 127, view.TOP - 1, 0)
  for i = 1, quest.most_hearts do spr(i <= hero.hearts and room.HEART or EMPTY_HEART, i * 8 - 7, 0) end
  if quest.keys > 0 then spr(room.KEY, 51, 0) end
  for i = 1, quest.embers do spr(room.EMBER, 51 + i * 9, 0) end
  spr(room.PEARL, 80, 0)
  print(quest.pearls .. "/" .. quest.ALL_PEARLS, 88, 1, 6)
  draw_small_map()
  local boss = room.foes[1]
  if boss and boss.w > 8 then
    rectfill(23, 122, 104, 125, 0)
    rectfill(24, 123, 24 + 79 * boss.health / boss.most_health, 124, 8)
  end
end

return view
