-- Climb the tower, past spikes and crushers, and ring the bell.
--
-- A tour of the collision calls: `step` walks slopes, `nudge` slips round
-- corners, boxcarry() works the lifts and crushers, boxray() is the eye's
-- sight, and sprhit() makes only the spikes' own pixels hurt.
-- Try this: rebuild the tower. Everything in it starts as a map tile.

local SPEED, GRAVITY, JUMP, FASTEST_FALL = 1.5, 0.35, 4.6, 5
local STARE = 40 -- how many frames the eye needs
local HEIGHT = 46 -- of the tower, in cells
local HERO, SPIKES, EYE, LAMP, FERRY, LIFT, CRUSHER, BELL = 1, 5, 6, 8, 11, 12, 14, 32 -- sprites
local LEDGE, SLOPE = 1, 2 -- sprite flags; flag 0 is a wall

---@type "title"|"playing"|"won"|"lost"
local state
local best -- before this game; 0 if there is none
local hero, machines, spikes, lamps, eye, bell, start, lives, clock
local marks, sparks = {}, {}
local timer, scroll = 0, HEIGHT * 8 - 128

-- Where each kind of machine should be, measured from its home, at a given frame.
local ROUTES = {
  [FERRY] = function(t) return 24 - 24 * cos(t / 150), 0 end,
  [LIFT] = function(t) return 0, 32 * cos(t / 180) - 32 end,
  [CRUSHER] = function(t) return 0, mid(0, min(t % 80 * 4, 48 - t % 80), 16) end,
}

local function new_hero()
  hero = { x = start.x, y = start.y, ox = 1, w = 6, dx = 0, dy = 0, step = 1, spr = HERO, grace = 0, held = true }
end

local function new_game()
  best = dget(0)
  state, lives, clock = "playing", 5, 0
  machines, spikes, lamps = {}, {}, {}
  for m in all(marks) do
    local thing = { x = m.x, y = m.y, spr = m.tile, home = m }
    if m.tile == HERO then start = thing end
    if m.tile == SPIKES then add(spikes, thing) end
    if m.tile == LAMP then add(lamps, thing) end
    if m.tile == EYE then eye, thing.stare = thing, 0 end
    if m.tile == BELL then bell, thing.w, thing.h = thing, 16, 14 end
    if m.tile == CRUSHER then thing.w, thing.h = 16, 16 end
    if m.tile == FERRY or m.tile == LIFT then thing.w, thing.h, thing.oneway = 24, 3, true end
    if ROUTES[m.tile] then add(machines, thing) end
  end
  new_hero()
  music(0)
end

---@param how "won"|"lost"
local function finish(how)
  state, timer = how, 0
  if how == "won" and (best == 0 or clock < best) then dset(0, clock) end
  music(-1)
  sfx(how == "won" and 6 or 7)
end

local function hurt()
  for i = 1, 12 do add(sparks, { x = hero.x + 4, y = hero.y + 4, angle = i / 12, age = 0 }) end
  lives, eye.stare = lives - 1, 0
  sfx(2)
  if lives == 0 then finish("lost") else new_hero() end
end

local function move_hero()
  hero.dx = btn(0) and -SPEED or btn(1) and SPEED or 0
  if hero.dx ~= 0 then hero.flipx = hero.dx < 0 end
  hero.grace = hero.hitd and 4 or hero.grace - 1 -- a late jump still counts
  if btn(4) and not hero.held and hero.grace > 0 then
    hero.dy, hero.grace = -JUMP, 0
    sfx(0)
  end
  hero.held = btn(4)
  local cut_short = hero.dy < 0 and not btn(4)
  hero.dy = min(hero.dy + GRAVITY * (cut_short and 2 or 1), FASTEST_FALL)
  hero.drop = btn(3) -- down falls through ledges
  hero.nudge = hero.dy < 0 and 3 or 0 -- only going up, or he would slip off edges
  boxmove(hero, machines)
  hero.spr = not hero.hitd and 4 or hero.dx ~= 0 and 2 + clock // 3 % 2 or 1
end

---@return boolean crushed
local function move_machines()
  local crushed = false
  for m in all(machines) do
    local x, y = ROUTES[m.spr](clock + m.home.x)
    m.dx, m.dy = m.home.x + flr(x + 0.5) - m.x, m.home.y + flr(y + 0.5) - m.y
    if boxcarry(m, hero) then crushed = true end
    if m.spr == CRUSHER and m.dy > 0 and y == 16 and abs(m.y - hero.y) < 64 then sfx(3) end
  end
  return crushed
end

---@return boolean caught
local function watch()
  local near = abs(hero.y - eye.y) < 48
  local seen = near and not boxray(eye.x + 4, eye.y + 4, hero.x + 4, hero.y + 4, machines)
  eye.stare = seen and eye.stare + 1 or 0
  if eye.stare % 5 == 1 then sfx(4) end
  return eye.stare > STARE
end

---@return boolean
local function on_spikes()
  for spike in all(spikes) do
    if sprhit(hero, spike) then return true end
  end
  return false
end

local function play()
  clock = clock + 1
  local crushed = move_machines()
  move_hero()
  local lamp = boxhit(hero, lamps)
  if lamp and lamp.spr == LAMP then
    start, lamp.spr = lamp, LAMP + 1
    sfx(1)
  end
  if boxhit(hero, bell) then
    finish("won")
  elseif crushed or on_spikes() or watch() then
    hurt()
  end
end

function _init()
  cartdata("kabe_climb") -- keeps the best time
  wallset { oneway = LEDGE, pixel = SLOPE, w = 16, h = HEIGHT, outside = "solid" }
  marks = mapboxes({ HERO, SPIKES, EYE, LAMP, FERRY, LIFT, CRUSHER, BELL }, 0)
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
  scroll = scroll + (mid(0, hero.y - 68, HEIGHT * 8 - 128) - scroll) * 0.15
  for spark in all(sparks) do
    spark.age = spark.age + 1
    if spark.age > 12 then del(sparks, spark) end
  end
end

---@param text string
---@param y number
---@param color integer
local function centred(text, y, color)
  local width = print(text, 0, -9) -- print() returns where the text ends
  print("\6o0ff" .. text, 64 - width / 2, y, color) -- \6o outlines it
end

local function draw_tower()
  rectfill(0, 0, 127, 55, 1)
  for i = 1, 24 do pset(i * 47 % 128, i * i * 7 % 48, (timer // 8 + i) % 5 == 0 and 7 or 13) end
  circfill(104, 18, 8, 15)
  circfill(100, 15, 7, 1)
  line(bell.x + 8, 0, bell.x + 8, bell.y, 4)
  for lamp in all(lamps) do
    if lamp.spr ~= LAMP then circfill(lamp.x + 3, lamp.y + 3, 9 + timer // 8 % 2, 2) end
  end
  map(0, 0, 0, 0, 16, HEIGHT)
  for lamp in all(lamps) do spr(lamp.spr, lamp.x, lamp.y) end
  for m in all(machines) do
    if m.spr == CRUSHER then rectfill(m.x + 6, m.home.y, m.x + 9, m.y, 5) end
    spr(m.spr == CRUSHER and CRUSHER or FERRY, m.x, m.y, m.w / 8, ceil(m.h / 8))
  end
  for spike in all(spikes) do spr(SPIKES, spike.x, spike.y) end
  spr(BELL, bell.x + (state == "won" and sin(timer / 16) * 2 or 0), bell.y, 2, 2)
  if eye.stare > 0 then line(eye.x + 4, eye.y + 4, hero.x + 4, hero.y + 4, eye.stare > STARE / 2 and 8 or 2) end
  spr(eye.stare > 0 and EYE + 1 or EYE, eye.x, eye.y)
  if state ~= "lost" then spr(hero.spr, hero.x, hero.y, 1, 1, hero.flipx) end
  for s in all(sparks) do circfill(s.x + cos(s.angle) * s.age * 2, s.y + sin(s.angle) * s.age * 2, 1, 12) end
end

function _draw()
  cls()
  camera(0, scroll + 0.5)
  draw_tower()
  camera()
  if state == "title" then
    spr(80, 16, 11 + sin(timer / 60) * 1.5, 12, 3)
    centred("z jumps, down drops", 38, 7)
    centred("press z to start", 92, timer % 30 < 20 and 10 or 9)
  elseif state == "playing" then
    for i = 1, lives do spr(10, i * 8 + 2, 1) end
  else
    rectfill(0, 66, 127, 94, 1)
    centred(state == "won" and "ding dong! " .. clock // 30 .. " seconds" or "the tower wins", 72, 10)
    centred("press z to play again", 84, 7)
  end
  if state ~= "playing" and best > 0 then
    rectfill(0, 119, 127, 127, 1)
    centred("best time: " .. dget(0) // 30 .. " seconds", 121, 9)
  end
end
