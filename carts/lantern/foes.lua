-- Everything that can hurt the hero. Each kind has a `think`, which sets dx and dy.

local effects, room = require("effects"), require("room")

local foes = { SLIME = 64, BAT = 66, WOLF = 68, SPITTER = 70, KNIGHT = 72, ORB = 74, KING = 80, MOTH = 84 }
local KINDS = {}

---@param box table
---@return number x, number y
function foes.middle(box)
  return box.x + (box.ox or 0) + (box.w or 8) / 2, box.y + (box.oy or 0) + (box.h or 8) / 2
end

---@param from table
---@param to table
---@return number angle, number distance
function foes.bearing(from, to)
  local x, y = foes.middle(from)
  local tox, toy = foes.middle(to)
  return atan2(tox - x, toy - y), sqrt((tox - x) ^ 2 + (toy - y) ^ 2)
end

---@param foe table
---@param angle number
---@param speed number
local function head(foe, angle, speed)
  foe.dx, foe.dy = cos(angle) * speed, sin(angle) * speed
end

-- Foes of one size share one search, so all of them may ask in every frame.
---@param foe table
---@param hero table
---@param speed number
local function chase(foe, hero, speed)
  local point = (wallpath(foe, hero.x, hero.y, room.solids) or {})[1]
  if not point then return head(foe, 0, 0) end
  local dx, dy = point.x - foe.x, point.y - foe.y
  head(foe, atan2(dx, dy), min(speed, sqrt(dx * dx + dy * dy)))
end

---@param foe table
---@param hero table
---@return boolean
local function sees(foe, hero)
  local x, y = foes.middle(foe)
  local herox, heroy = foes.middle(hero)
  return not boxlook({ x = x, y = y, w = 0, h = 0, walls = room.air }, herox, heroy, room.solids)
end

---@param foe table
---@param angle number of the middle shot
---@param count integer
---@param spread number between one shot and the next
local function fire(foe, angle, count, spread)
  local x, y = foes.middle(foe)
  for i = 1, count do
    local shot = add(room.shots, { x = x - 2, y = y - 2, w = 4, h = 4, walls = room.air })
    head(shot, angle + (i - (count + 1) / 2) * spread, 0.9)
  end
  effects.sound("spit")
end

---@param tile integer
---@param x number
---@param y number
local function spawn(tile, x, y)
  local kind = KINDS[tile]
  local foe = { tile = tile, x = x, y = y, ox = 1, oy = 2, w = 6, h = 6, dx = 0, dy = 0 }
  foe.hurt, foe.age = 0, -40 - flr(rnd(40))
  for field, value in pairs(kind) do foe[field] = value end
  foe.walls, foe.most_health = kind.flies and room.air or nil, kind.health
  add(room.foes, foe)
end

KINDS[foes.SLIME] = { health = 2, think = function(foe, hero)
  if foe.age % 60 == 0 then head(foe, foes.bearing(foe, hero) + rnd(0.3) - 0.15, 0.7) end
  if foe.age % 60 == 24 then head(foe, 0, 0) end
  foe.frame = foe.age % 60 < 24 and 0 or 1
end }

KINDS[foes.BAT] = { health = 1, flies = true, think = function(foe, hero)
  head(foe, foes.bearing(foe, hero) + sin(foe.age / 70) * 0.25, 0.6)
  foe.frame = foe.age // 6 % 2
end }

KINDS[foes.WOLF] = { health = 3, think = function(foe, hero)
  chase(foe, hero, foe.age % 150 < 110 and 0.6 or 0) -- it stops to pant
  foe.frame = foe.age // 8 % 2
end }

KINDS[foes.SPITTER] = { health = 2, rooted = true, think = function(foe, hero)
  foe.frame = foe.age % 130 > 100 and sees(foe, hero) and 1 or 0
  if foe.age % 130 == 129 and foe.frame == 1 then fire(foe, foes.bearing(foe, hero), 1, 0) end
end }

KINDS[foes.KNIGHT] = { health = 4, think = function(foe, hero)
  foe.frame = foe.age % 170 > 130 and sees(foe, hero) and 1 or 0
  chase(foe, hero, foe.frame == 1 and 0 or 0.35)
  if foe.age % 170 == 169 and foe.frame == 1 then fire(foe, foes.bearing(foe, hero), 3, 0.07) end
end }

-- It is a ball, so its x,y is its centre. Nothing hurts it.
KINDS[foes.ORB] = { r = 3, ox = 0, oy = 0, w = 0, h = 0, dx = 0.55, dy = 0.45, bounce = 1, think = function() end }

KINDS[foes.KING] = { health = 16, w = 14, h = 12, oy = 4, rooted = true, think = function(foe, hero)
  local leap = foe.age % 150
  if leap == 60 then
    local angle, distance = foes.bearing(foe, hero)
    head(foe, angle, min(distance / 50, 1.2))
  elseif leap == 110 then
    head(foe, 0, 0)
    fire(foe, rnd(), 8, 1 / 8)
    effects.shake = 10
    effects.sound("thud")
    if #room.foes < 3 and foe.health < 12 then spawn(foes.SLIME, foe.x + 4, foe.y + 6) end
  end
  foe.height = leap > 60 and leap < 110 and -sin((leap - 60) / 100) * 22 or nil
end }

---@param moth table
local function wake_moth(moth)
  moth.dazed, moth.age = nil, 0
  foreach(room.torches, room.put_out)
  fire(moth, rnd(), 10, 1 / 10)
  effects.shake = 14
  if #room.foes < 3 then spawn(foes.BAT, moth.x, moth.y) end
end

-- It is out of reach until all the lamps are lit, and angrier after each fall.
---@param foe table
---@param hero table
local function steer_moth(foe, hero)
  local anger = (foe.most_health - foe.health) // 8
  if foe.dazed then
    foe.dazed, foe.height = foe.dazed - 1, nil
    head(foe, 0, 0)
    if foe.dazed == 0 or anger > foe.anger then wake_moth(foe) end
  elseif room.is_all_lit() then
    foe.dazed, foe.anger, effects.shake = 300, anger, 10
    effects.sound("thud")
  else
    foe.height = 8
    foe.dx = (60 + sin(foe.age / 420) * 30 - foe.x) / 20
    foe.dy = (52 + sin(foe.age / 210) * 20 - foe.y) / 20
    if foe.age % (130 - anger * 20) == 80 then fire(foe, foes.bearing(foe, hero), 3 + anger, 0.08) end
  end
end

KINDS[foes.MOTH] = { health = 24, w = 16, h = 12, ox = -4, height = 8, flies = true, rooted = true, think = steer_moth }

function foes.enter()
  local tiles = {}
  for tile in pairs(KINDS) do add(tiles, tile) end
  for mark in all(room.take(tiles)) do
    local inset = KINDS[mark.tile].r and 4 or 0
    if not (room.solved and room.place.fight) then spawn(mark.tile, mark.x + inset, mark.y + inset) end
  end
end

---@param foe table
---@param damage integer
---@param angle number the way that it is knocked
function foes.strike(foe, damage, angle)
  if foe.hurt > 0 or foe.height or not foe.health then return end
  foe.health, foe.hurt = foe.health - damage, 16
  if not foe.rooted then head(foe, angle, 2.2) end
  effects.sound(foe.health > 0 and "hit" or "pop")
  if foe.health > 0 then return end
  local x, y = foes.middle(foe)
  effects.burst(x, y, 7, foe.w * 3)
  room.drop(x - 4, y - 4)
  del(room.foes, foe)
end

---@param foe table
---@param hero table
local function move(foe, hero)
  foe.hurt = max(foe.hurt - 1, 0)
  if foe.hurt > 0 and not foe.rooted then
    foe.dx, foe.dy = foe.dx * 0.85, foe.dy * 0.85
  else
    foe.age = foe.age + 1
    if foe.age < 0 then return end -- it is still waking up
    foe.think(foe, hero)
  end
  if foe.r then return ballmove(foe, room.solids) end
  boxmove(foe, not foe.flies and room.solids or nil)
end

---@param hero table
---@return table? attacker what is touching the hero
function foes.update(hero)
  local attacker
  for foe in all(room.foes) do
    move(foe, hero)
    local touches = foe.r and ballhit(foe, hero) or not foe.r and boxhit(foe, hero)
    if touches and foe.age >= 0 and not (foe.height or foe.dazed) then attacker = foe end
  end
  for shot in all(room.shots) do
    local thing = boxshoot(shot, { hero, room.solids })
    if thing then del(room.shots, shot) end
    if thing == hero then attacker = shot end
  end
  return attacker
end

return foes
