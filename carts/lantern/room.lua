-- The room that the hero is in: its crates, plates, torches, gates and prizes.

local effects, places, quest = require("effects"), require("places"), require("quest")

local room = {
  -- Sprite flags. Water has FEET but not AIR, so shots, bats and crates cross it.
  AIR = 0, FEET = 1, GROUND = 2, STAIRS = 3, WATER = 4,
  HEART = 9, KEY = 11, PEARL = 12, LANTERN = 13, EMBER = 14, BIG_HEART = 15,
  CRATE = 48, PLATE = 49, BUTTON = 50, GATE = 51, LOCK = 52, BUSH = 53, POT = 54, THORNS = 55,
  TORCH = 56, LIT_TORCH = 57,
}
local COLUMNS, ROWS = 16, 15
local SUNKEN_BRIDGE, BRIDGE, RAFT = 23, 24, 25
local TALKERS, PRIZES = { 58, 59, 60, 61 }, { room.KEY, room.LANTERN, room.EMBER, room.BIG_HEART }

-- Takes these tiles off the map as boxes, and leaves the ground of the next cell.
---@param tiles integer[]
---@return table[]
function room.take(tiles)
  local boxes = mapboxes(tiles, room.place.area.floor)
  for box in all(boxes) do
    local beside = mget(box.cellx + 1, box.celly)
    if box.x < 120 and fget(beside, room.GROUND) then mset(box.cellx, box.celly, beside) end
  end
  return boxes
end

-- Props are whatever stands in the way and does not move.
---@param tiles integer[]
---@return table[]
local function take_props(tiles)
  local props = room.take(tiles)
  for prop in all(props) do add(room.props, prop) end
  return props
end

---@param tile integer
function room.remove_props(tile)
  for prop in all(room.props) do
    if prop.tile == tile then del(room.props, prop) end
  end
end

local function open_up()
  room.solved = true
  room.remove_props(room.GATE)
  mapboxes({ SUNKEN_BRIDGE }, BRIDGE)
  for torch in all(room.torches) do torch.tile = room.LIT_TORCH end
  for plate in all(room.plates) do plate.pressed = true end
  if not quest.has(quest.PRIZE) then add(room.pickups, room.prize) end
end

-- The room's top left is 0,0 for everything in it, wherever it lies on the map.
local function set_walls()
  room.cellx, room.celly = quest.room % 8 * COLUMNS, quest.room // 8 * ROWS
  wallset { flag = room.FEET, mapx = room.cellx, mapy = room.celly, w = COLUMNS, h = ROWS, outside = "solid" }
  room.air = wallnew { flag = room.AIR }
end

function room.enter()
  reload() -- brings back what was taken off the map
  room.place = places[quest.room]
  set_walls()
  room.props, room.shots, room.foes, room.solved = {}, {}, {}, false
  room.crates, room.plates = room.take { room.CRATE }, room.take { room.PLATE, room.BUTTON }
  room.prize, room.pickups = room.take(PRIZES)[1], room.take { room.PEARL }
  take_props { room.GATE, room.LOCK, room.BUSH, room.POT, room.THORNS, room.LIT_TORCH }
  room.torches = take_props { room.TORCH }
  for i, talker in ipairs(take_props(TALKERS)) do talker.says = room.place.says[i] end
  for crate in all(room.crates) do crate.walls, crate.wayx, crate.wayy = room.air, 0, 0 end
  room.solids = { room.props, room.crates }

  if quest.has(quest.PEARL) then room.pickups = {} end
  if quest.has(quest.UNLOCKED) then room.remove_props(room.LOCK) end
  if quest.has(quest.SOLVED) then open_up() end
  quest.set(quest.SEEN)
end

---@param torch table
function room.light(torch)
  torch.tile, torch.burn = room.LIT_TORCH, room.place.burn
  effects.sound("flame")
end

---@param torch table
function room.put_out(torch)
  torch.tile, torch.burn = room.TORCH, nil
  effects.burst(torch.x + 4, torch.y + 1, 6, 6)
end

---@return boolean
function room.is_all_lit()
  for torch in all(room.torches) do
    if torch.tile == room.TORCH then return false end
  end
  return true
end

-- Now and then, what is broken or beaten leaves a heart.
---@param x number
---@param y number
function room.drop(x, y)
  local heart = { x = x, y = y, tile = room.HEART }
  if rnd() < 0.3 and not boxhit(heart) then add(room.pickups, heart) end
end

---@param prop table
function room.smash(prop)
  del(room.props, prop)
  effects.burst(prop.x + 4, prop.y + 4, prop.tile == room.BUSH and 11 or 9, 10)
  effects.sound("pop")
  room.drop(prop.x, prop.y)
end

---@param place number
---@param way integer
---@return number step towards the next whole cell that way
local function step_to_cell(place, way)
  local target = (way > 0 and ceil(place / 8) or flr(place / 8)) * 8
  return mid(-0.5, target - place, 0.5)
end

-- A crate that is let go slides on into its next cell, and sinks if that is water.
---@param crate table
local function settle(crate)
  crate.dx, crate.dy = step_to_cell(crate.x, crate.wayx), step_to_cell(crate.y, crate.wayy)
  if not crate.is_pushed then boxmove(crate, room.solids) end
  crate.is_pushed = false
  local cellx, celly = room.cellx + (crate.x + 4) // 8, room.celly + (crate.y + 4) // 8
  if crate.x % 8 < 1 and crate.y % 8 < 1 and fget(mget(cellx, celly), room.WATER) then
    mset(cellx, celly, RAFT)
    del(room.crates, crate)
    effects.burst(crate.x + 4, crate.y + 4, 7, 14)
    effects.sound("splash")
  end
end

---@param plate table
---@param hero table
local function weigh(plate, hero)
  local middle = { x = plate.x + 3, y = plate.y + 3, w = 2, h = 2 }
  local pressed = boxhit(middle, plate.tile == room.BUTTON and hero or room.crates) ~= nil
  if pressed and not plate.pressed then effects.sound("clink") end
  plate.pressed = pressed
end

---@return boolean
local function is_done()
  local place = room.place
  if place.fight then return #room.foes == 0 end
  if place.embers then return quest.embers >= place.embers end
  for plate in all(room.plates) do
    if not plate.pressed then return false end
  end
  return #room.plates + #room.torches > 0 and room.is_all_lit()
end

local function celebrate()
  for prop in all(room.props) do
    if prop.tile == room.GATE then effects.burst(prop.x + 4, prop.y + 4, 6, 8) end
  end
  if room.prize then effects.burst(room.prize.x + 4, room.prize.y + 4, 10, 20) end
  effects.sound("solved")
  effects.music(room.place.area.music)
end

---@param hero table
function room.update(hero)
  foreach(room.crates, settle)
  if room.solved then return end
  for plate in all(room.plates) do weigh(plate, hero) end
  for torch in all(room.torches) do
    torch.burn = torch.burn and torch.burn - 1
    if torch.burn == 0 then room.put_out(torch) end
  end
  if is_done() then
    celebrate()
    open_up()
    quest.set(quest.SOLVED)
  end
end

return room
