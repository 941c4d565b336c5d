-- The rules of docs/collision.md, for both kinds of cart. Each case starts with an empty map.
local cases = {}
local function case(name, body) add(cases, { name, body }) end
local running

local function same(got, wanted)
  assert(got == wanted, running .. ": got " .. tostr(got) .. ", wanted " .. tostr(wanted))
end
local function at(box, x, y) same(box.x, x) same(box.y, y) end
local function block(x, y, w, h) return { x = x, y = y, w = w, h = h } end
local function moved(box, solids) boxmove(box, solids) return box end
local function joined(...)
  local text = ""
  for i = 1, select("#", ...) do text = text .. tostr((select(i, ...))) .. " " end
  return sub(text, 1, -2)
end
local function fill(x0, y0, x1, y1, tile)
  for y = y0, y1 do
    for x = x0, x1 do mset(x, y, tile) end
  end
end
local function paint(tile, color, where)
  for y = 0, 7 do
    for x = 0, 7 do sset(tile * 8 + x, y, where(x, y) and color or 0) end
  end
end

local WALL, LEDGE, UP, DOWN, ART = 1, 2, 3, 4, 5
fset(WALL, 1)
fset(LEDGE, 2)
fset(UP, 4)
fset(DOWN, 4)
paint(UP, 3, function(x, y) return x + y >= 7 end)
paint(DOWN, 3, function(x, y) return y >= x end)
paint(ART, 8, function(x) return x == 5 end)

case("edges and centre", function()
  local b = boxnew(10, 20, 6, 4)
  same(joined(b.left, b.right, b.top, b.bottom, b.cx, b.cy), "10 16 20 24 13 22")
  b.ox, b.name = 2, "hero"
  b.right, b.cy = 50, 2.5
  same(joined(b.x, b.y, b.left, b.name, b.other), joined(42, 0.5, 44, "hero", nil))
  at(boxnew(10, 10, 5, nil, true), 7.5, 7.5)
  same(boxnew(0, 0).h, 8)
end)

case("overlap", function()
  local a, b, c = block(0, 0), block(7, 7), block(4, 4)
  same(boxhit(a, { a, block(8, 0), b, c }), b)
  same(boxhit(a, block(0, 8)), nil)
  same(boxhit(a, { block(0, 8) }, true).y, 8)
  same(boxhit(a, block(2, 2, 0, 0)), nil)
  same(boxhit(a, {}), nil)
  same(boxhit({ x = 0, y = 0, h = 2, oy = 6 }, block(0, -2)), nil)
  mset(1, 0, WALL)
  same(boxhit(c, nil), nil)
  same(joined(boxhit(c)), "1 1 0")
  same(boxhit(c, 1), nil)
  same(boxhit(a, 0), nil)
  same(boxhit(a, 0, true), WALL)
end)

case("placement", function()
  mset(20, 5, WALL)
  mset(21, 5, ART)
  mset(22, 5, WALL)
  wallset { mapx = 20, mapy = 5, w = 2, h = 1, x = 100, y = -16 }
  same(joined(boxhit(block(96, -12))), "1 20 5")
  same(joined(boxhit(block(96, -12), 0)), "1 20 5")
  same(boxhit(block(116, -16)), nil)
  same(boxcolor(block(113, -16, 1, 1), 8), true)
  same(boxcolor(block(114, -16), 8), false)
  wallset {}
  same(boxhit(block(160, 40)), WALL)
end)

case("what a wall is", function()
  fset(0, 1)
  same(boxhit(block(0, 0)), nil)
  mset(2, 0, WALL)
  mset(4, 0, ART)
  wallset { flag = false, colors = { 8 } }
  same(wallcheck(0, 0, 99, 0), 29)
  sset(ART * 8 + 1, 3, 8)
  same(wallcheck(0, 0, 99, 0), 25)
  sset(ART * 8 + 1, 3, 0)
  wallset { flag = false, tiles = { ART, 0 } }
  same(wallcheck(0, 0, 99, 0), 24)
  mset(3, 40, ART)
  same(wallcheck(0, 320, 99, 0), 16)
end)

case("a solid outside", function()
  wallset { w = 4, h = 4, outside = "solid" }
  local log = {}
  local b = { x = 4, y = 4, dx = 99, dy = -99 }
  boxmove(b, nil, function(...) add(log, joined(...)) end)
  at(b, 24, 0)
  same(joined(unpack(log)), "0 u 1 -1 0 r 4 0")
  same(boxhit(block(-1, 0)), 0)
  at(moved(block(-3, 0)), 0, 0)
  at(moved({ x = -40, y = 0, dx = 50 }), 10, 0)
end)

case("starting inside", function()
  fill(0, 2, 9, 2, WALL)
  same(wallcheck(0, 9, 30, 0), 30)
  fill(1, 0, 1, 0, WALL)
  fill(4, 0, 4, 0, WALL)
  same(wallcheck(6, 0, 30, 0), 18)
  fill(20, 0, 26, 6, WALL)
  local buried = { x = 184, y = 24, dx = 2 }
  same(boxpush(buried), false)
  for _ = 1, 16 do boxmove(buried) end
  same(boxhit(buried), nil)
end)

case("pushing out", function()
  local b = block(1, 2)
  same(boxpush(b, { block(8, -40, 8, 48), block(-40, 8, 80, 8) }), true)
  at(b, 0, 0)
  b = block(2, 1)
  boxpush(b, { block(8, -4, 20, 10), block(0, -20, 1, 40) })
  at(b, 2, 6)
  b = block(20, 20)
  same(boxpush(b, block(0, 0, 50, 50)), false)
  at(b, 20, 20)
end)

case("speed and sides", function()
  local floor, wall = block(0, 20, 99), block(20, 0, 8, 20)
  local b = { x = 0, y = 10, dx = 2, dy = 5 }
  same(boxmove(b, { b, wall, floor }), floor)
  same(joined(b.dx, b.dy, b.hitl, b.hitr, b.hitu, b.hitd), "2 0 false false false true")
  b.dx = 10
  same(boxmove(b, { wall, floor }), nil)
  same(joined(b.x, b.dx, b.hitr, b.hitd), "12 10 true true")
end)

case("contacts with the map", function()
  fill(0, 3, 3, 3, WALL)
  local log = {}
  same(boxmove({ x = 4, y = 0, dy = 30 }, {}, function(...) add(log, joined(...)) end), WALL)
  same(joined(unpack(log)), "1 d 0 3 1 d 1 3")
end)

case("one-way tiles", function()
  wallset { oneway = 1 }
  mset(1, 2, LEDGE)
  at(moved({ x = 8, y = 0, dy = 30 }), 8, 8)
  at(moved({ x = 8, y = 8, dy = 3, drop = true }), 8, 11)
  at(moved({ x = 8, y = 30, dy = -30 }), 8, 0)
  at(moved({ x = -9, y = 16, dx = 30 }), 21, 16)
end)

case("bouncing", function()
  local floor = block(0, 16)
  local b = moved({ x = 0, y = 4, dy = 8, bounce = 0.5 }, floor)
  same(joined(b.y, b.dy, b.hitd), "6 -4 true")
  b = moved({ x = 0, y = 8, dy = 0.375, bounce = 0.5 }, floor)
  same(joined(b.y, b.dy), "8 0")
  b = moved({ x = 0, y = 8, dy = 0.125, bounce = 1 }, floor)
  same(b.dy, -0.125)
  at(moved({ x = 0, y = 0, dx = 3, dy = 5, bounce = 1 }, { block(-8, 0, 8, 99), block(8, 0, 8, 99) }), 0, 5)
end)

case("nudging", function()
  at(moved({ x = 0, y = -6, dx = 20, nudge = 2 }, block(12, 0)), 20, -8)
  at(moved({ x = 0, y = -5, dx = 20, nudge = 2 }, block(12, 0)), 4, -5)
  at(moved({ x = 0, y = -6, dx = 20, nudge = 2 }, { block(12, 0), block(0, -15, 99) }), 4, -6)
end)

case("over a hill", function()
  wallset { pixel = 2 }
  fill(0, 3, 9, 3, WALL)
  mset(2, 2, UP)
  mset(3, 2, WALL)
  mset(4, 2, DOWN)
  for speed in all({ 0.5, 1.25, 3 }) do
    local b, highest = { x = 0, y = 16, step = 1 }, 16
    while b.x < 50 do
      local x = b.x
      b.dx, b.dy = speed, 0.25
      boxmove(b)
      same(b.x, x + speed)
      same(b.hitd, true)
      highest = min(highest, b.y)
    end
    same(joined(highest, b.y), "8 16")
  end
  at(moved({ x = 0, y = 16, dx = 9, step = 1 }, block(12, 22)), 4, 16)
end)

case("a point", function()
  fill(0, 2, 5, 2, WALL)
  local p = { x = 8, y = 0, w = 0, h = 0, dy = 99 }
  at(moved(p), 8, 16)
  p.dx, p.dy = 20, 1
  at(moved(p), 28, 16)
end)

case("lifts", function()
  local rider, crate, far = block(0, 8), block(18, 16), block(60, 16)
  local lift = { x = 0, y = 16, w = 16, dx = 5, dy = 0 }
  local everything = { lift, rider, crate, far }
  same(boxcarry(lift, everything, everything), nil)
  same(joined(lift.x, rider.x, crate.x, far.x), "5 5 21 60")
  lift.dx, lift.dy = 0, -6
  same(boxcarry(lift, { rider }, block(0, -4)), rider)
  same(joined(lift.y, rider.y), "10 4")
  local under = block(0, 30)
  same(boxcarry({ x = 0, y = 0, dy = 200 }, under, block(0, 50)), under)
  at(under, 0, 42)
  under = block(0, 30)
  same(boxcarry({ x = 0, y = 0, dy = 200, oneway = true }, under), nil)
  at(under, 0, 30)
end)

case("rays", function()
  fill(2, 2, 5, 2, WALL)
  local post = block(10, 0, 2, 4)
  same(joined(boxray(20, 0, 36, 32)), "28 16 0 -1 1")
  same(joined(boxray(99, 20, 0, 20)), "48 20 1 0 1")
  same(joined(boxray(24, 40, 24, 0)), "24 24 0 1 1")
  same(joined(boxray(20, 20, 99, 99)), "20 20 0 0 1")
  same(joined(boxray(20, 16, 20, 99)), "20 16 0 -1 1")
  same(joined(boxray(20, 0, 20, 16)), "20 16 0 -1 1")
  same(boxray(24, 16, 40, 0), nil)
  same(boxray(0, 16, 99, 16), nil)
  same(boxray(0, 24, 99, 24), nil)
  same(boxray(5, 5, 5, 5), nil)
  same(select(5, boxray(0, 1, 30, 20, { block(50, 0), post, block(0, 30) })), WALL)
  same(select(5, boxray(0, 1, 30, 2, { block(50, 0), post })), post)
  mset(1, 1, WALL)
  same(boxray(8, 24, 24, 8), 16)
end)

case("sprites", function()
  local line = { x = 0.75, y = 0, spr = ART }
  same(sprhit(line, { x = 3, y = 7, spr = ART, flipx = true }), true)
  same(sprhit(line, { x = 3, y = 8, spr = ART, flipx = true }), false)
  same(sprhit(line, { x = 5, y = 7, spr = UP }), false)
  same(sprhit(line, { x = 5, y = 7, spr = UP, flipy = true }), true)
  same(sprhit(line, { x = -8, y = 0, w = 16, spr = DOWN }), true)
  palt(8, true)
  same(sprhit(line, line), false)
  palt()
end)

case("pairs", function()
  local list, log = {}, {}
  for x in all({ 9, 0, 4, 30, 8 }) do add(list, block(x, 0)) end
  boxpairs(list, function(a, b)
    add(log, a.x .. "-" .. b.x)
    del(list, a)
    add(list, block(0, 0))
  end)
  same(joined(unpack(log)), "9-4 9-8 0-4 4-8")
  log = {}
  local shared = block(20, 0)
  boxpairs({ block(1, 0), shared }, { shared, block(14, 0), block(2, 0) }, function(a, b)
    add(log, a.x .. "-" .. b.x)
  end)
  same(joined(unpack(log)), "1-2 20-14")
end)

case("inherited fields and changing lists", function()
  local kind = { w = 4, h = 4, dy = 20, step = function() end }
  local b = setmetatable({ x = 6, y = 0 }, { __index = kind })
  local bricks = { block(0, 10), block(8, 10) }
  boxmove(b, bricks, function(brick) del(bricks, brick) end)
  same(joined(b.y, b.dy, kind.dy, #bricks), "6 0 20 0")
end)

case("a field that makes a collision call of its own", function()
  local many, others = {}, {}
  for i = 1, 50 do
    add(many, block(i * 8, 20))
    add(others, block(i * 8, 90))
  end
  boxmove(block(0, 0), others)
  setmetatable(many[50], { __index = function() boxmove(block(0, 0), others) end })
  at(moved({ x = 8, y = 0, dy = 200 }, many), 8, 12)
end)

case("callbacks may yield", function()
  local count = 0
  local work = cocreate(function()
    boxmove({ x = 4, y = 0, dy = 9 }, { block(0, 10), block(8, 10) }, yield)
    boxpairs({ block(0, 0), block(1, 0), block(2, 0) }, yield)
  end)
  while assert(coresume(work)) and costatus(work) ~= "dead" do count = count + 1 end
  same(count, 5)
end)

case("a map that has been moved", function()
  poke(0x5f56, 0x80, 0)
  mset(200, 100, WALL)
  same(wallcheck(0, 800, 3000, 0), 1592)
  poke(0x5f56, 0x20, 128)
end)

local function hill(tile)
  wallset { pixel = 2, oneway = 1 }
  fill(0, 15, 40, 15, WALL)
  for i = 0, 3 do mset(5 + i, 14 - i, tile) end
end

local function walk(box, frames, speed, move)
  for _ = 1, frames do
    box.dx, box.dy = speed, (box.dy or 0) + 0.375
    move(box)
  end
end

case("a slope that can be climbed is not a hit", function()
  hill(UP)
  local b = { x = 20, y = 112, step = 1 }
  walk(b, 80, 0.5, function()
    boxmove(b)
    same(b.hitr, false)
  end)
  at(b, 60, 84)
  same(moved({ x = 32, y = 112 }).hitr, true)
  same(moved({ x = 32, y = 112, step = 1 }, block(32, 104)).hitr, true)
end)

case("what blocks a step is the contact", function()
  hill(UP)
  for crate in all({ block(40, 104), block(30, 104) }) do
    local log = {}
    boxmove({ x = 32, y = 112, dx = 1, step = 1 }, crate, function(thing, side) add(log, thing == crate and side) end)
    same(joined(unpack(log)), "r")
  end
end)

case("a one-way slope", function()
  fset(UP, 6)
  hill(UP)
  for speed in all({ 0.25, 1, 2.5, 10 }) do
    local b = { x = 20, y = 112, step = 1 }
    walk(b, 40 / speed, speed, boxmove)
    at(b, 60, 84)
    walk(b, 40 / speed, -speed, boxmove)
    at(b, 20, 112)
  end
  local behind, inside = { x = 80, y = 112, step = 1 }, { x = 44, y = 103, step = 1 }
  walk(behind, 42, -1, boxmove)
  at(behind, 38, 112)
  walk(inside, 9, 0, boxmove)
  at(inside, 44, 100)
  fset(UP, 4)
end)

case("lists of lists", function()
  local a, b, c = block(20, 0), block(30, 0), block(40, 0)
  same(boxmove({ x = 0, y = 0, dx = 99 }, { {}, c, { { b }, a } }), a)
  same(boxhit(block(34, 0), { { a }, { c, b } }), c)
  same(#boxhits(block(24, 0, 20), { { a }, b, { c, block(90, 0) } }), 3)
end)

case("tiles as boxes", function()
  mset(3, 1, LEDGE)
  mset(1, 2, WALL)
  mset(9, 9, WALL)
  wallset { x = 100 }
  local under = boxhits(block(100, 0, 30, 30), 1)[1]
  same(joined(under.x, under.y, under.tile, under.cellx, under.celly), "124 8 2 3 1")
  same(#mapboxes(0), 2)
  local taken = mapboxes({ WALL, LEDGE }, ART, block(100, 0, 40, 40))
  same(joined(#taken, taken[2].x, mget(1, 2), mget(9, 9)), "2 108 5 1")
end)

case("triggers", function()
  wallset { trigger = 1 }
  fill(0, 0, 3, 0, LEDGE)
  mset(4, 0, WALL)
  local log = {}
  local b = { x = 9, y = 0, w = 2, h = 2, dx = 50, bounce = 1 }
  same(boxmove(b, function(_, side, x) add(log, side .. x) end), WALL)
  same(joined(unpack(log)), "in1 in2 in3 r4 in0")
end)

case("walls for one box", function()
  mset(2, 0, WALL)
  mset(4, 0, LEDGE)
  local swimmer = wallnew { flag = 1 }
  wallset { x = 8 }
  at(moved({ x = 0, y = 0, dx = 99, walls = swimmer }), 32, 0)
  at(moved({ x = 0, y = 0, dx = 99, walls = { flag = 1 } }), 16, 0)
  local raft = { x = 8, y = 0, walls = swimmer }
  boxshove({ x = 0, y = 0, dx = 99 }, raft)
  at(raft, 24, 0)
  boxcarry({ x = 24, y = 8, dx = 20 }, raft)
  at(raft, 32, 0)
  same(boxlook({ x = 0, y = 0, walls = swimmer }, 99, 4), LEDGE)
end)

case("looking", function()
  mset(5, 0, WALL)
  local eye, other = block(0, 0), block(0, 20)
  same(joined(boxlook(eye, 99, 4, { eye, other })), "1 5 0 40 4 -1 0")
  same(boxlook(eye, 4, 99, { eye, other }), other)
  same(boxlook(eye, 4, -99, { eye, other }), nil)
end)

case("shots", function()
  fill(5, 0, 5, 9, WALL)
  local shot = { x = 45, y = 4, w = 2, h = 2, dx = 4 }
  same(boxshoot(shot), WALL)
  at(shot, 45, 4)
  shot = { x = 0, y = 0, w = 2, h = 2, dx = 76, dy = 20 }
  same(boxshoot(shot), WALL)
  same(joined(shot.x, shot.y, shot.dx, shot.hitr), "38 10 76 true")
  shot = { x = 40, y = 4, w = 0, h = 0, dx = -5 }
  same(boxshoot(shot), nil)
  shot.dx = 9
  same(boxshoot(shot), WALL)
  at(shot, 40, 4)
end)

case("shoving", function()
  local hero, a, b, wall = { x = 0, y = 0, dx = 500 }, block(20, 4), block(40, -2), block(100, 0)
  local log = {}
  same(boxshove(hero, { b, a, hero, a }, { wall, a }, function(_, side) add(log, side) end), a)
  same(joined(hero.x, a.x, b.x, hero.dx, unpack(log)), "76 84 92 0 r")
  hero, a = { x = 0, y = 0, dx = 16, dy = 16 }, block(8, 0)
  boxshove(hero, a)
  same(joined(hero.x, hero.y, a.x, a.y, hero.dx), "16 16 16 0 16")
end)

case("shoving over a hill", function()
  hill(UP)
  fill(9, 11, 13, 11, WALL)
  for i = 0, 3 do mset(14 + i, 11 + i, DOWN) end
  for width in all({ 8, 13 }) do
    for speed in all({ 0.25, 1, 1.75, 7 }) do
      local hero, a, b = { x = 0, y = 112, step = 1 }, block(8, 112, width), block(8 + width, 112)
      for frame = 1, 168 / speed do
        walk(hero, 1, speed, function() boxshove(hero, { b, a }) end)
        same(joined(hero.x, a.x, b.x), joined(frame * speed, hero.x + 8, a.x + width))
      end
      same(joined(hero.y, a.y, b.y), "112 112 112")
    end
  end
end)

case("balls", function()
  hill(UP)
  local ball = { x = 56, y = 80, r = 2, dy = 30, bounce = 1 }
  same(ballmove(ball), UP)
  same(joined(ball.dx, ball.dy), "-30 0")
  ball = { x = 100, y = 100, r = 3, dx = 1.5, dy = 40 }
  ballmove(ball)
  same(joined(ball.x, ball.y, ball.dx, ball.dy, ball.hitd, ball.hitr), "101.5 117 1.5 0 true false")
  same(ballhit(ball), nil)
  same(joined(ballhit(ball, 0, true)), "1 12 15")
  same(ballhit({ x = -3, y = -4, r = 5 }, block(0, 0)), nil)
  same(ballhit({ x = -3, y = -3, r = 5 }, block(0, 0)).x, 0)
  ball = { x = -10, y = -2, r = 3 }
  for _ = 1, 30 do
    ball.dx, ball.dy = 1, 0
    ballmove(ball, block(0, 0))
  end
  same(ball.x > 12 and ball.y <= -3, true)
end)

case("paths", function()
  wallset { w = 8, h = 8, outside = "solid" }
  fill(3, 0, 3, 7, WALL)
  local foe = { x = 1, y = 1, ox = 1, w = 7 }
  same(wallpath(foe, 50, 1), nil)
  mset(3, 5, 0)
  local path = wallpath(foe, 50, 1)
  same(joined(#path, path[1].y, path[2].y, path[3].x, path[3].y), "3 40 40 50 1")
  same(wallpath(foe, 50, 1, block(28, 40, 1, 1)), nil)
  same(wallpath(block(1, 1, 8, 8.5), 50, 1), nil)
  same(wallpath(foe, 22, 1), nil)
  same(#wallpath(foe, 1, 1), 1)
end)

for entry in all(cases) do
  running = entry[1]
  memset(0x1000, 0, 0x2000)
  wallset {}
  entry[2]()
end
printh("all ok")
