-- Wick, the keeper's apprentice: walking, pushing, the staff and the sparks.

local effects, foes, quest, room = require("effects"), require("foes"), require("quest"), require("room")

local hero = { ox = 1, oy = 2, w = 6, h = 6, nudge = 3, facex = 0, facey = 1, walked = 0, leaned = 0, SWING = 14 }
local WALK, PUSH = 0.9, 0.5
local LEAN = 8 -- the frames before a crate gives way, so that none is moved by mistake

---@param x number
---@param y number
function hero.place(x, y)
  hero.x, hero.y = x, y
  hero.swing, hero.reload, hero.safe, hero.knocked, hero.sparks = 0, 0, 0, 0, {}
end

---@param thing table|integer
---@param side "l"|"r"|"u"|"d"
local function bump(thing, side)
  if type(thing) ~= "table" then return end
  if thing.tile == room.CRATE then
    hero.is_pushing = true
    if hero.leaned < LEAN then return end
    thing.is_pushed = true
    if side == "l" or side == "r" then thing.wayx = sgn(hero.facex) else thing.wayy = sgn(hero.facey) end
    if hero.walked % 12 == 0 then effects.sound("scrape") end
  elseif thing.tile == room.LOCK and quest.keys > 0 then
    quest.keys = quest.keys - 1
    quest.set(quest.UNLOCKED)
    room.remove_props(room.LOCK)
    effects.sound("solved")
  end
end

local function walk()
  local wayx, wayy = tonum(btn(1)) - tonum(btn(0)), tonum(btn(3)) - tonum(btn(2))
  local is_straight = (wayx == 0) ~= (wayy == 0)
  local is_backwards = wayx * hero.facex + wayy * hero.facey < 0
  if is_straight or is_backwards then hero.facex, hero.facey = wayx, wayx == 0 and wayy or 0 end
  local speed = (hero.is_pushing or hero.swing > 0) and PUSH or is_straight and WALK or WALK * 0.72
  hero.leaned = hero.is_pushing and is_straight and hero.leaned + 1 or 0
  hero.dx, hero.dy, hero.is_pushing = wayx * speed, wayy * speed, false
  hero.walked = (wayx ~= 0 or wayy ~= 0) and hero.walked + 1 or 0
  if hero.leaned >= LEAN then boxshove(hero, room.crates, room.props, bump) else boxmove(hero, room.solids, bump) end
end

---@param size number
---@return table box just in front of the hero
local function ahead(size)
  local x, y = foes.middle(hero)
  return { x = x + hero.facex * 7 - size / 2, y = y + hero.facey * 7 - size / 2, w = size, h = size }
end

local function swing_staff()
  local reach = ahead(14)
  for foe in all(boxhits(reach, room.foes)) do foes.strike(foe, 1, (foes.bearing(hero, foe))) end
  for shot in all(boxhits(reach, room.shots)) do
    del(room.shots, shot)
    effects.sound("clink")
  end
  for prop in all(boxhits(ahead(10), room.props)) do
    if prop.tile == room.BUSH or prop.tile == room.POT then room.smash(prop) end
  end
end

local function throw_spark()
  local x, y = foes.middle(hero)
  local spark = add(hero.sparks, { x = x - 2, y = y - 2, w = 4, h = 4, walls = room.air })
  spark.dx, spark.dy = hero.facex * 2.2, hero.facey * 2.2
  hero.reload = 28
  effects.sound("spark")
end

---@param spark table
local function fly(spark)
  local thing = boxshoot(spark, { room.foes, room.solids })
  if not thing then return end
  del(hero.sparks, spark)
  effects.burst(spark.x + 2, spark.y + 2, 9, 5)
  if type(thing) ~= "table" then return end
  if thing.tile == room.TORCH or thing.burn then room.light(thing) end
  if thing.tile == room.THORNS or thing.tile == room.BUSH then room.smash(thing) end
  if thing.health then foes.strike(thing, quest.pearls == quest.ALL_PEARLS and 2 or 1, atan2(spark.dx, spark.dy)) end
end

---@param attacker table
function hero.hurt(attacker)
  if hero.safe > 0 then return end
  local angle = foes.bearing(attacker, hero)
  hero.hearts, hero.safe, hero.knocked = hero.hearts - 1, 90, 10
  hero.dx, hero.dy = cos(angle) * 1.5, sin(angle) * 1.5
  effects.shake = 8
  effects.sound("hurt")
end

---@return string? words of a sign or a person that the hero has turned to
function hero.update()
  hero.swing, hero.reload, hero.safe = max(hero.swing - 1, 0), max(hero.reload - 1, 0), max(hero.safe - 1, 0)
  hero.knocked = max(hero.knocked - 1, 0)
  if hero.knocked > 0 then boxmove(hero, room.solids) else walk() end
  if btnp(4) and hero.swing == 0 then
    local prop = boxhit(ahead(6), room.props)
    if prop and prop.says then return prop.says end
    hero.swing = hero.SWING
    effects.sound("swing")
  end
  if hero.swing > hero.SWING / 2 then swing_staff() end
  if btn(5) and quest.lanterns > 0 and hero.reload == 0 then throw_spark() end
  foreach(hero.sparks, fly)
end

return hero
