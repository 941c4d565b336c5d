-- Find five lost ducklings and lead them home before dark.
--
-- Each place is in the map twice: as a picture, and as a hidden mask in which
-- red blocks the way and green is a door. Hold X to see the mask.
-- Try this: paint more red into the mask, in the map editor.

local SPEED = 1.5
local DAYLIGHT = 75 * 30 -- in frames
local RED, GREEN = 8, 11

-- `picture` and `mask` are map cells. The place lies at x, y in the world, and
-- the girl comes in at `entrance`.
local ROOM = { picture = { 0, 0 }, mask = { 0, 16 }, w = 12, h = 10, x = 16, y = 28, entrance = { 60, 82 } }
local GARDEN = { picture = { 16, 0 }, mask = { 48, 0 }, w = 32, h = 26, x = 0, y = 0, entrance = { 104, 46 } }
local HIDING_PLACES = { { 44, 74 }, { 228, 38 }, { 196, 182 }, { 28, 186 }, { 146, 106 } }

-- The first of three sprites for each way that she can face.
local SIDE, UP, DOWN = 1, 4, 7
local WALK_CYCLE = { 1, 0, 2, 0 }
-- What each colour becomes at dusk.
local DUSK = { [0] = 0, 1, 1, 1, 2, 1, 13, 6, 2, 4, 9, 3, 13, 5, 8, 13 }

---@type "title"|"playing"|"won"|"lost"
local state
local best -- before this game; 0 if there is none
local girl, place, lost, found, footsteps, daylight
local timer = 0

---@param new_place table
local function enter(new_place)
  place = new_place
  girl.x, girl.y = unpack(place.entrance)
  footsteps = { { x = girl.x, y = girl.y } }
  wallset {
    flag = false, colors = { RED }, outside = "solid",
    mapx = place.mask[1], mapy = place.mask[2], w = place.w, h = place.h, x = place.x, y = place.y,
  }
end

local function new_game()
  best = dget(0)
  state, daylight, lost, found = "playing", DAYLIGHT, {}, 0
  -- She is 8 by 16, but only her feet collide, so her head can be in front of things.
  girl = { ox = 0, oy = 12, w = 8, h = 4, nudge = 3, facing = DOWN, steps = 0 }
  for spot in all(HIDING_PLACES) do add(lost, { x = spot[1], y = spot[2] }) end
  enter(ROOM)
  girl.y = 58
  music(0)
end

---@param how "won"|"lost"
local function finish(how)
  state, timer = how, 0
  if how == "won" then dset(0, max(best, daylight)) end
  music(-1)
  sfx(how == "won" and 6 or 7)
end

local function walk()
  girl.dx = btn(0) and -SPEED or btn(1) and SPEED or 0
  girl.dy = btn(2) and -SPEED or btn(3) and SPEED or 0
  if girl.dx == 0 and girl.dy == 0 then
    girl.steps = 0
    return
  end
  girl.facing = girl.dx ~= 0 and SIDE or girl.dy < 0 and UP or DOWN
  girl.flip = girl.dx < 0
  girl.steps = girl.steps + 1
  if girl.steps % 8 == 1 then sfx(0) end
  boxmove(girl)
  add(footsteps, { x = girl.x, y = girl.y, flip = girl.flip }, 1)
  footsteps[40] = nil
end

local function play()
  walk()
  if boxcolor(girl, GREEN) then
    sfx(2)
    enter(place == ROOM and GARDEN or ROOM)
  end
  if place == GARDEN and del(lost, boxhit(girl, lost)) then
    found = found + 1
    sfx(1)
  end
  daylight = daylight - 1
  if place == ROOM and #lost == 0 then
    finish("won")
  elseif daylight == 0 then
    finish("lost")
  end
end

function _init()
  cartdata("kabe_house") -- keeps the most daylight left
  new_game()
  state = "title"
end

function _update()
  timer = timer + 1
  if state == "playing" then
    play()
  elseif (state == "title" or timer > 20) and (btnp(4) or btnp(5)) then
    new_game()
  end
end

---@param text string
---@param y number
---@param color integer
local function centred(text, y, color)
  local width = print(text, 0, -9) -- print() returns where the text ends
  print(text, 64 - width / 2, y, color)
end

---@param cell integer[]
local function draw_layer(cell)
  map(cell[1], cell[2], place.x, place.y, place.w, place.h)
end

local function draw_world()
  local show_mask = btn(5) and state == "playing"
  if place == GARDEN then
    camera(mid(0, flr(girl.x) - 60, place.w * 8 - 128), mid(0, flr(girl.y) - 56, place.h * 8 - 128))
  end
  if show_mask or place == GARDEN and daylight < DAYLIGHT / 5 then pal(DUSK) end
  draw_layer(place.picture)
  pal()
  if show_mask then draw_layer(place.mask) end

  local hop = timer // 6 % 2
  if place == GARDEN then
    for duckling in all(lost) do spr(10 + hop, duckling.x, duckling.y, 1, 1, timer % 90 < 45) end
  end
  for i = found, 1, -1 do -- each one walks where she was a moment ago
    local step = footsteps[min(i * 6, #footsteps)]
    if state == "won" then step = { x = 24 + i * 12, y = 76 } end
    spr(10 + (hop + i) % 2, step.x, step.y + 8, 1, 1, step.flip)
  end
  local frame = girl.steps > 0 and WALK_CYCLE[girl.steps // 4 % 4 + 1] or 0
  spr(girl.facing + frame, girl.x, girl.y, 1, 2, girl.flip)
  if show_mask then rect(girl.x, girl.y + girl.oy, girl.x + 7, girl.y + 15, 10) end
  camera()
end

function _draw()
  cls(1)
  draw_world()
  if state == "title" then
    spr(80, 16, 5, 12, 3)
    centred("the ducklings are out!", 111, 7)
    centred("press z to start", 119, timer % 30 < 20 and 10 or 4)
  elseif state == "playing" then
    spr(10, 1, 120)
    print("\6o1ff" .. found .. "/" .. #HIDING_PLACES, 12, 121, 7) -- \6o outlines the text
    rectfill(85, 121, 126, 125, 1)
    rectfill(86, 122, 86 + 39 * daylight / DAYLIGHT, 124, 10)
    if place == ROOM then centred("hold x to see the mask", 14, 13) end
  else
    rectfill(0, 2, 127, 25, 1)
    centred(state == "won" and "all safe and warm" or "night has fallen", 7, 10)
    centred("press z to play again", 16, 6)
  end
  if state ~= "playing" and best > 0 then
    rectfill(0, 26, 127, 35, 1)
    centred("best time: " .. (DAYLIGHT - dget(0)) // 30 .. " seconds", 29, 9)
  end
end
