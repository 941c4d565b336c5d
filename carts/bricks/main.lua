-- Bounce the ball until every brick is broken.
--
-- The ball has bounce = 1, so boxmove() turns it off sides and corners, and
-- tells us what it hit. It cannot pass through anything, even in a smash.
-- Try this: make SMASH 10.

local START_SPEED, TOP_SPEED = 2, 3.5
local SMASH = 3 -- how much faster the ball rises while X is held
local PADDLE_SPEED = 4
local ROW_COLORS = { 8, 9, 11, 12 }

---@type "title"|"playing"|"won"|"lost"
local state
local best -- before this game; 0 if there is none
local paddle, ball, solids, bricks_left, balls_left, score, speed
local chips, trail = {}, {}
local timer, shake = 0, 0

local function new_ball()
  ball = boxnew(0, 0, 4)
  ball.bounce, ball.held = 1, true
  ball.cx, ball.bottom = paddle.cx, paddle.top
  speed = START_SPEED
end

local function new_game()
  best = dget(0)
  state, score, balls_left, bricks_left = "playing", 0, 3, 0
  paddle = boxnew(64, 120, 24, 4, true)
  solids = { paddle } -- the frame round the field is in the map
  for row = 1, 4 do
    for column = 0, 4 do
      add(solids, { x = 9 + column * 22, y = 21 + row * 7, w = 22, h = 6, row = row, hits = 0 })
      bricks_left = bricks_left + 1
    end
  end
  new_ball()
  music(0)
end

---@param how "won"|"lost"
local function finish(how)
  state, timer = how, 0
  dset(0, max(best, score))
  music(-1)
  sfx(how == "won" and 6 or 7)
end

---@param brick table
local function hit_brick(brick)
  brick.hits = brick.hits + 1
  score = score + 10 * brick.hits
  speed = min(speed + 0.06, TOP_SPEED)
  sfx(1 + brick.hits)
  for _ = 1, 5 * brick.hits do
    add(chips, { x = ball.cx, y = brick.y + 3, dx = rnd(3) - 1.5, dy = -rnd(2), color = ROW_COLORS[brick.row] })
  end
  if brick.hits == 2 then
    del(solids, brick)
    bricks_left, shake = bricks_left - 1, 3
  end
end

-- boxmove() calls this for each thing that the ball has bounced off.
---@param thing table|integer a box, or the number of a tile
---@param side "l"|"r"|"u"|"d" the side of the ball
local function bounced(thing, side)
  if thing == paddle and side == "d" then
    ball.dx, ball.dy = (ball.cx - paddle.cx) / 9, -1 -- the ends of the paddle aim wide
    sfx(1)
  elseif type(thing) == "table" and thing.row and thing.hits < 2 then
    hit_brick(thing)
  else
    sfx(0)
  end
end

local function move_ball()
  local pace = btn(5) and ball.dy < 0 and speed * SMASH or speed
  local length = sqrt(ball.dx * ball.dx + ball.dy * ball.dy)
  ball.dx, ball.dy = ball.dx / length * pace, ball.dy / length * pace
  add(trail, { x = ball.cx, y = ball.cy, color = pace > speed and 9 or 13 })
  boxmove(ball, solids, bounced)
end

local function play()
  paddle.dx = btn(0) and -PADDLE_SPEED or btn(1) and PADDLE_SPEED or 0
  boxmove(paddle)
  if ball.held then
    ball.cx = paddle.cx
    if btnp(4) then ball.held, ball.dx, ball.dy = false, paddle.dx < 0 and -0.6 or 0.6, -1 end
  else
    move_ball()
  end

  if bricks_left == 0 then
    finish("won")
  elseif ball.top > 128 then
    balls_left, shake = balls_left - 1, 6
    sfx(4)
    if balls_left == 0 then finish("lost") else new_ball() end
  end
end

function _init()
  cartdata("kabe_bricks") -- keeps the best score
  new_game()
  state = "title"
end

function _update()
  timer, shake = timer + 1, max(shake - 1, 0)
  if state == "playing" then
    play()
  elseif (state == "title" or timer > 20) and (btnp(4) or btnp(5)) then
    new_game()
  end
  if #trail > 4 or ball.held or state ~= "playing" then deli(trail, 1) end
  for chip in all(chips) do
    chip.x, chip.y, chip.dy = chip.x + chip.dx, chip.y + chip.dy, chip.dy + 0.25
    if chip.y > 128 then del(chips, chip) end
  end
end

---@param text string
---@param y number
---@param color integer
local function centred(text, y, color)
  local width = print(text, 0, -9) -- print() returns where the text ends
  print(text, 64 - width / 2, y, color)
end

function _draw()
  cls()
  camera(0, shake % 2)
  map(0, 0, 0, 0, 16, 16)
  for thing in all(solids) do
    spr(thing == paddle and 2 or thing.row * 16 + thing.hits * 3, thing.x, thing.y, 3, 1)
  end
  for chip in all(chips) do rectfill(chip.x, chip.y, chip.x + 1, chip.y + 1, chip.color) end
  for i, dot in ipairs(trail) do circfill(dot.x, dot.y, i // 3, dot.color) end
  spr(1, ball.x, ball.y)
  camera()
  print("score " .. score, 2, 1, 7)
  for i = 1, balls_left do spr(1, 128 - i * 6, 2) end

  if state == "title" then
    spr(80, 16, 62 + sin(timer / 60) * 1.5, 12, 3)
    centred("hold x to smash", 88, 6)
    centred("press z to start", 98, timer % 30 < 20 and 10 or 4)
  elseif state ~= "playing" then
    rectfill(8, 62, 119, 89, 1)
    centred(state == "won" and "not a brick left!" or "out of balls", 68, 10)
    centred("press z to play again", 79, 6)
  elseif ball.held then
    centred("press z to serve", 88, 6)
  end
  if state ~= "playing" and best > 0 then
    rectfill(0, 106, 127, 114, 1)
    centred("best score: " .. dget(0), 108, 9)
  end
end
