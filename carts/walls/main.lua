-- Gather gems among solid blocks. The screen wraps round.
--
-- There is no map here. Every wall is a box, and boxmove() stops the hero
-- flush against it, whatever the speed.
-- Try this: add a room of your own to ROOMS.

local SPEED = 3 -- few gaps are a multiple of this, and none is left open
local TOP = 8 -- the score is above this line
local FLOOR, STONE = 16, 18 -- sprites of 16 by 16

-- The colors are a wall's shade, stone and light. Walls are x, y, w, h.
-- Gems and sparks are given by their centres.
local ROOMS = {
  {
    colors = { 3, 11, 10 },
    walls = { { 22, 30, 26, 13 }, { 80, 30, 26, 13 }, { 22, 92, 26, 13 }, { 80, 92, 26, 13 } },
    gems = { { 35, 20 }, { 93, 20 }, { 12, 68 }, { 116, 68 }, { 35, 116 }, { 93, 116 } },
    sparks = { { 10, 18 } },
  },
  {
    colors = { 4, 9, 15 },
    walls = { { 29, 8, 9, 120 }, { 90, 8, 9, 47 }, { 90, 81, 9, 47 }, { 53, 34, 22, 11 }, { 53, 91, 22, 11 } },
    gems = { { 14, 24 }, { 14, 112 }, { 64, 22 }, { 64, 114 }, { 114, 24 }, { 114, 112 } },
    sparks = { { 112, 40 }, { 46, 112 } },
  },
  {
    colors = { 2, 14, 15 },
    walls = {
      { 0, 37, 45, 7 }, { 38, 8, 7, 29 }, { 83, 37, 45, 7 }, { 83, 8, 7, 29 },
      { 0, 94, 45, 7 }, { 38, 101, 7, 27 }, { 104, 94, 24, 7 }, { 83, 94, 7, 34 },
    },
    gems = { { 24, 24 }, { 104, 24 }, { 24, 114 }, { 104, 114 }, { 64, 20 }, { 14, 68 } },
    sparks = { { 12, 54 }, { 116, 82 }, { 60, 116 } },
  },
}

---@type "title"|"playing"|"paused"|"won"|"lost"
local state
local best -- before this game; 0 if there is none
local hero, walls, gems, sparks, room, lives, clock
local timer, ripples = 0, {}

---@param number integer
local function enter_room(number)
  room = number
  hero = boxnew(64, 68, 8, 8, true)
  hero.nudge = 3 -- slip round a corner that it only just catches
  hero.safe = 0
  walls, gems, sparks = {}, {}, {}
  for w in all(ROOMS[room].walls) do add(walls, boxnew(w[1], w[2], w[3], w[4])).glow = 0 end
  for g in all(ROOMS[room].gems) do add(gems, boxnew(g[1], g[2], 7, 7, true)) end
  for s in all(ROOMS[room].sparks) do
    local spark = add(sparks, boxnew(s[1], s[2], 6, 6, true))
    spark.dx, spark.dy, spark.bounce = 1, 0.75, 1
  end
end

local function new_game()
  best = dget(0)
  state, lives, clock = "playing", 3, 0
  enter_room(1)
  music(0)
end

---@param how "won"|"lost"
local function finish(how)
  state, timer = how, 0
  if how == "won" and (best == 0 or clock < best) then dset(0, clock) end
  music(-1)
  sfx(how == "won" and 6 or 7)
end

-- Setting a box's centre moves the whole box.
---@param box table
local function wrap(box)
  box.cx = box.cx % 128
  box.cy = (box.cy - TOP) % (128 - TOP) + TOP
end

---@param wall table
local function bump(wall)
  if wall.glow == 0 then sfx(0) end
  wall.glow = 6
end

local function play()
  clock = clock + 1
  hero.dx = btn(0) and -SPEED or btn(1) and SPEED or 0
  hero.dy = btn(2) and -SPEED or btn(3) and SPEED or 0
  boxmove(hero, walls, bump)
  wrap(hero)
  for wall in all(walls) do wall.glow = max(wall.glow - 1, 0) end
  for spark in all(sparks) do
    boxmove(spark, walls)
    wrap(spark)
  end

  hero.safe = max(hero.safe - 1, 0)
  if hero.safe == 0 and boxhit(hero, sparks) then
    lives, hero.safe = lives - 1, 45
    sfx(2)
    if lives == 0 then return finish("lost") end
  end
  local gem = del(gems, boxhit(hero, gems))
  if gem then
    add(ripples, { x = gem.cx, y = gem.cy, radius = 2 })
    sfx(#gems > 0 and 1 or 3)
  end
  if #gems == 0 then
    if room == #ROOMS then finish("won") else enter_room(room + 1) end
  end
end

function _init()
  cartdata("kabe_walls") -- keeps the best time
  new_game()
  state = "title"
end

function _update()
  timer = timer + 1
  for ripple in all(ripples) do
    ripple.radius = ripple.radius + 1.5
    if ripple.radius > 14 then del(ripples, ripple) end
  end
  if state == "playing" or state == "paused" then
    if btnp(5) then
      state = state == "paused" and "playing" or "paused"
      sfx(4)
    end
    if state == "playing" then play() end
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

---@param sprite integer
---@param box table
local function cover(sprite, box)
  clip(box.x, box.y, box.w, box.h)
  for y = box.y, box.y + box.h, 16 do
    for x = box.x, box.x + box.w, 16 do spr(sprite, x, y, 2, 2) end
  end
  clip()
end

-- One grey sprite serves every room, as pal() swaps its colors.
---@param wall table
local function draw_wall(wall)
  local shade, stone, light = unpack(ROOMS[room].colors)
  local right, bottom = wall.right - 1, wall.bottom - 1
  pal(wall.glow > 3 and { [5] = stone, [6] = light } or { [5] = shade, [6] = stone, [7] = light })
  cover(STONE, wall)
  rectfill(wall.left, bottom - 1, right, bottom, 5)
  line(right, wall.top, right, bottom, 5)
  line(wall.left, wall.top, right, wall.top, 7)
  pal()
end

local function draw_hero()
  local hop = (hero.dx or 0) ^ 2 + (hero.dy or 0) ^ 2 > 0 and timer // 2 % 2 or 0
  spr(timer % 80 < 76 and 1 or 2, hero.x, hero.y - hop, 1, 1, btn(0))
end

local function draw_room()
  cover(FLOOR, { x = 0, y = TOP, w = 128, h = 128 })
  for w in all(walls) do rectfill(w.left + 2, w.top + 3, w.right + 1, w.bottom + 2, 0) end
  for thing in all { hero, unpack(gems) } do ovalfill(thing.x, thing.y + 6, thing.x + 7, thing.y + 9, 0) end
  foreach(walls, draw_wall)
  for r in all(ripples) do circ(r.x, r.y, r.radius, r.radius < 9 and 7 or 12) end
  for i, gem in ipairs(gems) do
    spr((timer + i * 7) % 40 < 4 and 4 or 3, gem.x, gem.y + sin(timer / 40 + i / 3) - 0.5)
  end
  for spark in all(sparks) do
    for i = 3, 1, -1 do circfill(spark.cx - spark.dx * i * 3, spark.cy - spark.dy * i * 3, 3 - i, 2) end
    spr(5 + timer // 3 % 2, spark.x - 1, spark.y - 1)
  end
  if hero.safe % 4 < 2 then draw_hero() end
end

function _draw()
  cls()
  draw_room()
  rectfill(0, 0, 127, TOP - 1, 0)
  print("room " .. room .. "/" .. #ROOMS, 2, 1, 7)
  print("❎ pause", 48, 1, 13)
  for i = 1, lives do spr(8, 128 - i * 8, 0) end

  if state == "title" then
    spr(80, 16, 42 + sin(timer / 60) * 1.5, 12, 3)
    centred("gather every gem", 77, 7)
    centred("press z to start", 85, timer % 30 < 20 and 10 or 4)
  elseif state ~= "playing" then
    rectfill(0, 52, 127, 79, 0)
    centred(({ paused = "paused", won = "every gem is yours!", lost = "zapped!" })[state], 58, 10)
    centred(state == "paused" and "press x to go on" or "press z to play again", 69, 6)
  end
  if state ~= "playing" and state ~= "paused" and best > 0 then
    rectfill(0, 119, 127, 127, 0)
    centred("best time: " .. dget(0) // 30 .. " seconds", 121, 9)
  end
end
