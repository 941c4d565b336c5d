-- Seeded random scenes, for both kinds of cart. Each call is held against a plainer way to its answer.
local WALL, WATER, UP, DOWN, COIN = 1, 2, 3, 4, 5
fset(WALL, 1)
fset(WATER, 2)
for i = 0, 63 do
  local x, y = i % 8, flr(i / 8)
  sset(UP * 8 + x, y, x + y >= 7 and 3 or 0)
  sset(DOWN * 8 + x, y, y >= x and 3 or 0)
end

local function between(low, high) return low + flr(rnd(high - low + 1)) end
local function any_box()
  return { x = between(0, 400) / 4, y = between(0, 400) / 4, w = between(1, 14), h = between(1, 14) }
end
local function copy(box)
  local other = {}
  for key, value in pairs(box) do other[key] = value end
  return other
end
local function shuffled(list)
  local other = {}
  for item in all(list) do add(other, item, between(1, #other + 1)) end
  return other
end
local function scatter(share, tiles)
  for i = 0, 255 do mset(i % 16, flr(i / 16), rnd() < share and rnd(tiles) or 0) end
end
local function many_boxes()
  local list = {}
  for i = 1, between(0, 12) do list[i] = any_box() end
  return list
end

local function hold(name, scenes, check)
  for scene = 1, scenes do
    srand(scene)
    memset(0x2000, 0, 0x1000)
    wallset {}
    assert(check(), name .. " fails in scene " .. scene)
  end
end

hold("a list of lists is its boxes in order", 300, function()
  local flat, nested = many_boxes(), {}
  for box in all(flat) do
    local last = nested[#nested]
    if last and not last.x and rnd() < 0.6 then
      add(last, rnd() < 0.3 and { box } or box)
    else
      add(nested, rnd { box, { box }, { {}, box } })
    end
  end
  local a = any_box()
  a.dx, a.dy = between(-90, 90), between(-90, 90)
  local b = copy(a)
  return boxhit(a, flat) == boxhit(b, nested) and boxmove(a, flat) == boxmove(b, nested) and a.x == b.x and a.y == b.y
end)

hold("boxhits is every boxhit", 300, function()
  scatter(0.3, { WALL, WATER })
  local list, box = many_boxes(), any_box()
  box.w, box.h = between(1, 60), between(1, 60)
  local hits, tiles = boxhits(box, list), boxhits(box, 1)
  for other in all(list) do
    if boxhit(box, other) and deli(hits, 1) ~= other then return false end
  end
  for tile in all(mapboxes(1)) do
    if boxhit(box, tile) and deli(tiles, 1).cellx ~= tile.cellx then return false end
  end
  return #hits + #tiles == 0
end)

hold("mapboxes is a loop over mget", 60, function()
  scatter(0.4, { WALL, WATER, COIN })
  local wanted = {}
  for i = 0, 255 do
    local x, y = i % 16, flr(i / 16)
    if mget(x, y) > WALL then add(wanted, { x = x * 8, y = y * 8, tile = mget(x, y) }) end
  end
  local got = mapboxes({ COIN, WATER }, UP)
  for i, box in ipairs(wanted) do
    if got[i].x ~= box.x or got[i].y ~= box.y or got[i].tile ~= box.tile then return false end
    if mget(got[i].cellx, got[i].celly) ~= UP then return false end
  end
  return #got == #wanted
end)

hold("a box's own walls are as wallset's would be", 300, function()
  scatter(0.2, { WALL, WATER, COIN })
  local settings, a = { flag = rnd { 0, 1, false }, tiles = rnd { {}, { COIN } } }, any_box()
  a.dx, a.dy = between(-90, 90), between(-90, 90)
  local b, move = copy(a), rnd { boxmove, boxshoot }
  a.walls = wallnew(copy(settings))
  local thing = move(a)
  wallset(settings)
  return move(b) == thing and a.x == b.x and a.y == b.y
end)

hold("boxlook is boxray without its owner", 300, function()
  scatter(0.1, { WALL })
  local others, eye, x, y = many_boxes(), any_box(), between(0, 127), between(0, 127)
  local thing, cellx, celly, seenx, seeny = boxlook(eye, x, y, { eye, others })
  local rayx, rayy, _, _, wanted = boxray(eye.x + eye.w / 2, eye.y + eye.h / 2, x, y, others)
  local spot = { x = seenx, y = seeny, w = 0x.01, h = 0x.01 }
  if thing == WALL and not boxhit({ x = cellx * 8, y = celly * 8 }, spot, true) then return false end
  return thing == wanted and seenx == rayx and seeny == rayy and (thing ~= WALL or mget(cellx, celly) == WALL)
end)

hold("a stack rides a lift", 100, function()
  local lift, stack = { x = 40, y = 200, w = 30, h = 4, dx = between(-8, 8) / 4, dy = between(-8, 8) / 4 }, {}
  for i = 1, between(1, 20) do stack[i] = { x = 48 + between(0, 3), y = 200 - i * 8, dy = 0 } end
  local top = copy(stack[#stack])
  for _ = 1, 8 do
    boxcarry(lift, shuffled(stack))
    for box in all(shuffled(stack)) do
      box.dy = box.dy + 0.375
      boxmove(box, { lift, stack })
    end
  end
  return stack[#stack].x == top.x + 8 * lift.dx and stack[#stack].y == top.y + 8 * lift.dy
end)

-- Level ground and slopes, from x = 32 to 352. It starts and ends with a floor at y = 128.
local function draw_hills(oneway)
  wallset { pixel = 2, oneway = 1 }
  fset(UP, oneway and 6 or 4)
  fset(DOWN, oneway and 6 or 4)
  local row = 16
  for x = 0, 60 do
    local turn = x < 4 and 0 or 44 - x <= 16 - row + 2 and (row < 16 and 1 or 0) or between(-1, row < 16 and 1 or 0)
    if turn ~= 0 and x > 0 and mget(x - 1, row + (turn < 0 and -1 or 0)) == (turn < 0 and DOWN or UP) then turn = 0 end
    if turn < 0 and row > 6 then
      row = row - 1
      mset(x, row, UP)
    elseif turn > 0 then
      mset(x, row, DOWN)
      row = row + 1
    else
      mset(x, row, oneway and WATER or WALL)
    end
  end
end

hold("a patrol crosses any hills", 60, function()
  draw_hills(rnd() < 0.5)
  local guard, speed = { x = 0, y = 120, w = between(3, 8), dy = 0, step = 1 }, between(2, 24) / 8
  for way in all { 1, -1 } do
    for _ = 1, 370 / speed do
      guard.dx, guard.dy = way * speed, guard.dy + 0.375
      boxmove(guard)
      if guard.hitl or guard.hitr or not guard.hitd then return false end
    end
  end
  return guard.x == 0 and guard.y == 120
end)

hold("crates are shoved over any hills", 40, function()
  draw_hills(false)
  local hero, speed = { x = 0, y = 120, dy = 0, step = 1 }, between(2, 40) / 8
  local crates, gravity = { { x = 8, y = 120, dy = 0 }, { x = 16, y = 120, dy = 0 } }, rnd { 0, 0.375 }
  for frame = 1, 370 / speed do
    hero.dx, hero.dy = speed, hero.dy + 0.375
    boxshove(hero, shuffled(crates))
    for i, crate in ipairs(crates) do
      crate.dy = crate.dy + gravity
      boxmove(crate, { hero, crates })
      if crate.x ~= frame * speed + 8 * i or boxhit(crate) or boxhit(crate, { hero, crates }) then return false end
    end
  end
  return hero.y == 120
end)

hold("two crates in a corner both give way", 200, function()
  local hero = { x = 0, y = 0, dx = 0.1 + rnd(3), dy = 0.1 + rnd(3) }
  local right, below = { x = 8 + rnd(0.1), y = 0 }, { x = 0, y = 8 + rnd(0.1) }
  local dx, dy = hero.dx, hero.dy
  boxshove(hero, { right, below })
  return hero.dx == dx and hero.dy == dy and right.x == hero.x + 8 and below.y == hero.y + 8
end)

hold("a ball rolls off any hill's side, and comes to rest on its floor", 40, function()
  wallset { pixel = 2 }
  fset(UP, 4)
  for x = 0, 127 do mset(x, 15, WALL) end
  for i = 0, 5 do mset(100 + i, 14 - i, UP) end
  local ball = { x = 810 + rnd(30), y = 40, r = 0.5 + rnd(4), dx = 0, dy = 0, bounce = rnd { 0, 0.2, 0.4 } }
  for _ = 1, 110 do
    ball.dy = ball.dy + 0.25
    ballmove(ball)
    if ballhit(ball) then return false end
  end
  return ball.x < 790 and ball.hitd and ball.dy == 0 and abs(ball.y + ball.r - 120) < 0.001
end)

hold("a chaser that asks every frame arrives", 60, function()
  scatter(0.22, { WALL })
  wallset { w = 16, h = 16, outside = "solid" }
  local size = rnd { 3, 6, 8, 8, 11 }
  local foe, goal = { w = size, h = size }, { w = size, h = size }
  for box in all { foe, goal } do
    repeat box.x, box.y = between(0, 60) * 2, between(0, 60) * 2 until not boxhit(box)
  end
  if not wallpath(foe, goal.x, goal.y) then return true end
  for _ = 1, 600 do
    local point = wallpath(foe, goal.x, goal.y)[1]
    local dx, dy = point.x - foe.x, point.y - foe.y
    local steps = max(1, max(abs(dx), abs(dy)))
    foe.dx, foe.dy = dx / steps, dy / steps
    boxmove(foe)
  end
  return foe.x == goal.x and foe.y == goal.y
end)

printh("all ok")
