-- Run, jump and squash beetles on the way home.
--
-- Gravity adds to dy and boxmove() does the rest. It also says which side of
-- the rabbit met a beetle: its feet, or anything else.
-- Try this: build your own level. Beetles, carrots and flags are map tiles.

local WALK, RUN = 1.25, 2.25
local GRAVITY, JUMP, FASTEST_FALL = 0.35, 4.4, 5
local RABBIT, BEETLE, CARROT, FLAG = 1, 6, 9, 10 -- sprites
local LEDGE, HOME = 1, 2 -- sprite flags; flag 0 is a wall

---@type "title"|"playing"|"won"|"lost"
local state
local best -- before this game; 0 if there is none
local rabbit, beetles, squashed, carrots, flags, start, lives, eaten
local marks = {}
local timer = 0

local function new_rabbit()
  -- life goes from "alive" to "dying" (a last hop) to "dead".
  rabbit = { x = start.x, y = start.y, ox = 1, w = 6, dx = 0, dy = 0, life = "alive", grace = 0 }
end

local function new_game()
  best = dget(0)
  state, lives, eaten = "playing", 3, 0
  beetles, squashed, carrots, flags = {}, {}, {}, {}
  for m in all(marks) do
    if m.tile == RABBIT then start = m end
    if m.tile == BEETLE then add(beetles, { x = m.x, y = m.y, oy = 2, h = 6, way = -1 }) end
    if m.tile == CARROT then add(carrots, m) end
    if m.tile == FLAG then add(flags, { x = m.x, y = m.y, oy = -64, h = 72 }) end
  end
  new_rabbit()
  music(0)
end

---@param how "won"|"lost"
local function finish(how)
  state, timer = how, 0
  if how == "won" then dset(0, max(best, eaten)) end
  music(-1)
  sfx(how == "won" and 6 or 7)
end

local function die()
  if rabbit.life ~= "alive" then return end
  rabbit.life, rabbit.dy = "dying", -5
  sfx(3)
end

-- boxmove() calls this for each thing that the rabbit runs into.
---@param thing table|integer a beetle, or the number of a tile
---@param side "l"|"r"|"u"|"d" the side of the rabbit
local function touched(thing, side)
  if type(thing) ~= "table" then return end
  if side ~= "d" then return die() end
  add(squashed, del(beetles, thing)).time = 15
  rabbit.dy = -JUMP
  sfx(2)
end

local function move_rabbit()
  local way = btn(0) and -1 or btn(1) and 1 or 0
  rabbit.dx = rabbit.dx + mid(-0.3, way * (btn(5) and RUN or WALK) - rabbit.dx, 0.3)
  if way ~= 0 then rabbit.flip = way < 0 end

  -- A jump still works for a moment after running off an edge.
  rabbit.grace = rabbit.hitd and rabbit.dy >= 0 and 4 or rabbit.grace - 1
  if btn(4) and not rabbit.held and rabbit.grace > 0 then
    rabbit.dy, rabbit.grace = -JUMP, 0
    sfx(0)
  end
  rabbit.held = btn(4)
  local cut_short = rabbit.dy < 0 and not btn(4)
  rabbit.dy = min(rabbit.dy + GRAVITY * (cut_short and 2.5 or 1), FASTEST_FALL)
  boxmove(rabbit, beetles, touched)
  rabbit.x = mid(0, rabbit.x, 1024 - 8)

  if del(carrots, boxhit(rabbit, carrots)) then
    eaten = eaten + 1
    sfx(1)
  end
  local flag = boxhit(rabbit, flags)
  if flag and not flag.raised then
    start, flag.raised = flag, true
    sfx(4)
  end
  if boxhit(rabbit, HOME) then finish("won") end
  if rabbit.y > 128 then die() end
end

---@param beetle table
local function patrol(beetle)
  beetle.dx = beetle.way * 0.5
  local target = rabbit.life == "alive" and rabbit or nil
  local thing = boxmove(beetle, target)
  if thing == rabbit then die() end
  local ground_ahead = boxhit { x = beetle.x + beetle.way * 8, y = beetle.y + 8, h = 1 }
  if thing or not ground_ahead then beetle.way = -beetle.way end
end

local function play()
  if rabbit.life == "alive" then
    move_rabbit()
  elseif rabbit.life == "dying" then -- no boxmove(), so it falls through everything
    rabbit.y, rabbit.dy = rabbit.y + rabbit.dy, rabbit.dy + GRAVITY
    if rabbit.y > 200 then rabbit.life = "dead" end
  else
    lives = lives - 1
    if lives == 0 then finish("lost") else new_rabbit() end
  end
  foreach(beetles, patrol)
  for beetle in all(squashed) do
    beetle.time = beetle.time - 1
    if beetle.time == 0 then del(squashed, beetle) end
  end
end

function _init()
  cartdata("kabe_hopper") -- keeps the most carrots brought home
  wallset { oneway = LEDGE }
  -- Take the rabbit, beetles, carrots and flags off the map.
  marks = mapboxes({ RABBIT, BEETLE, CARROT, FLAG }, 0)
  new_game()
  state = "title"
end

function _update()
  timer = timer + 1
  if state == "playing" then
    play()
  elseif (state == "title" or timer > 20) and (btnp(4) or btnp(5)) then
    new_game()
    rabbit.held = true
  end
end

---@param text string
---@param y number
---@param color integer
local function centred(text, y, color)
  local width = print(text, 0, -9) -- print() returns where the text ends
  print("\6o1ff" .. text, 64 - width / 2, y, color) -- \6o outlines it
end

-- Far things slide by more slowly.
---@param scroll number
local function draw_sky(scroll)
  cls(12)
  circfill(106, 22, 8, 10)
  for i = 0, 3 do spr(32, (i * 47 - scroll / 8 - timer / 20) % 176 - 24, 14 + i * 23 % 40, 3, 1) end
  for i = 0, 3 do circfill((i * 56 - scroll / 4) % 224 - 48, 116 + i % 2 * 12, 44, 13) end
  for i = 0, 4 do circfill((i * 40 - scroll / 2) % 200 - 36, 122 + i % 3 * 5, 30, 3) end
  rectfill(0, 119, 127, 127, 1) -- a river, seen in the gaps
  for x = -((scroll + timer / 2) % 16), 127, 16 do line(x, 119, x + 9, 119, 12) end
end

local function rabbit_sprite()
  if rabbit.life ~= "alive" then return 5 end
  if rabbit.dy ~= 0 then return 4 end
  return abs(rabbit.dx) > 0.1 and 2 + rabbit.x // 5 % 2 or 1
end

function _draw()
  local scroll = mid(0, flr(rabbit.x) - 52, 1024 - 128)
  draw_sky(scroll)
  camera(scroll, 0)
  map(0, 0, 0, 0, 128, 16)
  for f in all(flags) do spr(f.raised and FLAG + 1 or FLAG, f.x, f.y) end
  for c in all(carrots) do spr(CARROT, c.x, c.y + sin(timer / 40 + c.x / 64)) end
  for b in all(squashed) do spr(BEETLE + 2, b.x, b.y, 1, 1, b.way < 0) end
  for b in all(beetles) do spr(BEETLE + timer // 5 % 2, b.x, b.y, 1, 1, b.way < 0) end
  spr(rabbit_sprite(), rabbit.x, rabbit.y, 1, 1, rabbit.flip)
  camera()

  if state ~= "playing" and best > 0 then centred("best: " .. dget(0) .. " carrots", 72, 10) end
  if state == "title" then
    spr(80, 16, 24 - abs(sin(timer / 50)) * 5, 12, 3)
    centred("z jumps, x runs", 54, 7)
    centred("press z to start", 114, timer % 30 < 20 and 10 or 9)
    return
  end
  spr(CARROT, 2, 2)
  print("\6o1ff" .. eaten, 13, 4, 7)
  for i = 1, lives do spr(12, 127 - i * 8, 2) end
  if state ~= "playing" then
    rectfill(0, 38, 127, 66, 1)
    centred(state == "won" and "home with " .. eaten .. " carrots!" or "poor rabbit", 44, 10)
    centred("press z to play again", 56, 7)
  end
end
