-- Prints a line of numbers for each seeded scene. Exported for PICO-8, it must print much the same.
-- Its generator stays within 16 bits, so that every player draws the same scenes.
local state = 1
local function between(low, high)
  state = 171 * (state % 177) - 2 * (state // 177)
  if state < 0 then state = state + 30269 end
  return low + state % (high - low + 1)
end
local function one_of(...) return (select(between(1, select("#", ...)), ...)) end

local WALL, LEDGE, UP, DOWN, ART = 1, 2, 3, 4, 5
for i = 0, 63 do
  local x, y = i % 8, i // 8
  sset(UP * 8 + x, y, x + y >= 7 and 3 or 0)
  sset(DOWN * 8 + x, y, y >= x and 3 or 0)
  sset(ART * 8 + x, y, x > 2 and y < 5 and 8 or 0)
end
fset(WALL, 1)
fset(LEDGE, 2)
fset(DOWN, 4)

local grain, solids, is_stuck
local function length(low, high) return between(low * grain, high * grain) / grain end
local function any_box() return { x = length(-8, 64), y = length(-8, 64), w = length(1, 12), h = length(1, 12) } end

local function new_scene()
  local crowding = between(0, 3)
  grain, solids = one_of(1, 1, 4, 16), {}
  for i = 0, 99 do mset(i % 10, i // 10, between(0, 9) < crowding and between(WALL, ART) or 0) end
  fset(UP, one_of(4, 4, 6))
  wallset { flag = one_of(0, 0, 0, false), oneway = 1, pixel = one_of(2, false), tiles = one_of({ ART }, {}, {}),
    colors = one_of(nil, nil, nil, { 8 }), mapx = between(0, 2), mapy = between(0, 2), w = 8, h = 8, x = length(-4, 4),
    outside = one_of("open", "open", "solid") }
  for i = 1, between(0, 4) do
    solids[i] = any_box()
    solids[i].oneway, solids[i].id = between(0, 4) == 0, 100 * i
  end
end

local function note_start(box)
  is_stuck = is_stuck or boxhit(box) or boxhit(box, solids)
end

-- One in eight may start inside something.
local function mover(speed)
  local box, anywhere = any_box(), between(0, 7) == 0
  for _ = 1, anywhere and 0 or 20 do
    if boxhit(box) or boxhit(box, solids) then box = any_box() end
  end
  note_start(box)
  box.dx, box.dy = one_of(0, 1, 1, 1) * length(-speed, speed), one_of(0, 1, 1, 1) * length(-speed, speed)
  return box
end

-- What is not a place is spread out, so that any difference is more than a pixel.
local function code(value)
  if type(value) == "table" then return value.id or 0 end
  return value == true and 10 or value and 10 * value + 20 or -10
end

local function hold(name, scenes, results)
  for scene = 1, scenes do
    state = scene * 13 + #name
    for _ = 1, 3 do between(0, 1) end
    is_stuck = false
    new_scene()
    local line = name .. " " .. scene
    for value in all { results() } do line = line .. " " .. flr(value * 16) / 16 end
    printh((is_stuck and "stuck:" or "") .. line)
  end
end

local function sides(box) return code(box.hitl), code(box.hitr), code(box.hitu), code(box.hitd) end

hold("wallcheck", 1000, function()
  local box = mover(one_of(4, 30, 200))
  return wallcheck(box.x, box.y, box.dx, box.dy, box.w, box.h)
end)

hold("boxmove", 1500, function()
  local box, contacts = mover(one_of(4, 30)), 0
  box.drop = between(0, 7) == 0
  local thing = boxmove(box, solids, function() contacts = contacts + 1 end)
  return box.x, box.y, box.dx, box.dy, code(thing), code(contacts), sides(box)
end)

for option in all { "bounce", "nudge", "step" } do
  hold(option, 600, function()
    local box = mover(one_of(4, 20))
    box[option] = option == "bounce" and one_of(0.5, 1) or between(1, 4)
    boxmove(box, { {}, solids })
    return box.x, box.y, box.dx, box.dy
  end)
end

hold("platformer", 150, function()
  local box = mover(2)
  local speed = box.dx
  box.step = one_of(0, 1)
  for _ = 1, 30 do
    box.dx, box.dy = speed, box.hitd and between(0, 9) == 0 and -4 or box.dy + 0.375
    boxmove(box, solids)
    if box.hitl or box.hitr then speed = -speed end
  end
  return box.x, box.y
end)

hold("boxnew", 50, function()
  local box = boxnew(length(0, 99), length(0, 99), length(1, 20), one_of(nil, 7), one_of(true, false))
  box[one_of("left", "right", "cx", "top", "cy", "bottom", "ox")] = length(0, 99)
  return box.x, box.y, box.left, box.right, box.top, box.bottom, box.cx, box.cy
end)

hold("boxhit", 600, function()
  local box, touching = any_box(), one_of(true, false)
  local tile, cellx, celly = boxhit(box, between(0, 2), touching)
  return code(boxhit(box) ~= nil), code(tile), code(cellx), code(celly), code((boxhit(box, solids, touching))),
    code(#boxhits(box)), code(#boxhits(box, solids)), code(boxcolor(box, 8)), code(#mapboxes(0, nil, box))
end)

hold("boxpush", 500, function()
  local box = any_box()
  note_start(box)
  return code(boxpush(box, solids)), box.x, box.y
end)

hold("boxshoot", 500, function()
  local box = mover(60)
  box.walls = one_of(nil, wallnew { flag = 1 })
  return code(boxshoot(box, solids) ~= nil), box.x, box.y
end)

hold("boxray", 500, function()
  local box = mover(60)
  local x, y = boxray(box.x, box.y, box.x + box.dx, box.y + box.dy, solids)
  return x or -99, y or -99, code((boxlook(box, length(0, 60), length(0, 60), { box, solids })) ~= nil)
end)

hold("boxcarry", 300, function()
  local lift = mover(6)
  local crate = { x = lift.x + length(-6, 6), y = lift.y - one_of(8, 8, 9) }
  local rider = { x = crate.x + length(-4, 4), y = crate.y - 8, id = 900 }
  note_start(crate)
  note_start(rider)
  return code(boxcarry(lift, { rider, crate }, { solids, rider })), crate.x, crate.y, rider.x, rider.y
end)

hold("pairs", 200, function()
  local sum, a, b = 0, any_box(), any_box()
  boxpairs(solids, function(one, other) sum = sum + one.id + other.id / 2 end)
  a.spr, a.flipx, b.spr, b.x, b.y = UP, one_of(true, false), ART, a.x + length(-7, 7), a.y + length(-7, 7)
  return sum, code(sprhit(a, b))
end)
printh("done")
