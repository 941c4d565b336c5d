-- 250 bodies wander in a walled field, one fifth of which is blocks, moved by the call MOVE. With
-- CRATES, each has two crates ahead of it, as solids or as movables. With SLOPES, half of the blocks
-- are slopes. bench/collision/run sets these and ROUNDS.
-- luacheck: read globals MOVE ROUNDS
local CRATES, SLOPES = _G.CRATES, _G.SLOPES
local BLOCK, SLOPE = 1, 2
fset(BLOCK, 0, true)
fset(SLOPE, 2, true)
for i = 0, 63 do sset(SLOPE * 8 + i % 8, i // 8, i % 8 + i // 8 >= 7 and 1 or 0) end
wallset { pixel = SLOPES and 2 }

local bodies = {}
for cell = 0, 96 * 32 - 1 do
  local column, row = cell % 96, cell // 96
  if column % 95 == 0 or row % 31 == 0 then
    mset(column, row, BLOCK)
  elseif rnd() < 0.2 then
    mset(column, row, SLOPES and rnd { BLOCK, SLOPE } or BLOCK)
  end
end
while #bodies < 250 do
  local x, y = 8 + 8 * flr(rnd(90)), 8 + 8 * flr(rnd(30))
  if not boxhit { x = x, y = y, w = 28 } then
    local body = { x = x, y = y, dx = rnd(4) - 2, dy = rnd(4) - 2, bounce = 1, home = { x = x, y = y } }
    if MOVE == ballmove then body.x, body.y, body.r = x + 4, y + 4, 4 end
    body.crates = CRATES and { { x = x + 8, y = y }, { x = x + 16, y = y } }
    add(bodies, body)
  end
end

-- Everything goes back to its place, so that each shove pushes both crates.
local function against_crates(body)
  local x, crates = body.home.x, body.crates
  body.x, body.dx, body.dy = x, 1.5, 0
  crates[1].x, crates[2].x = x + 8, x + 16
  MOVE(body, crates)
end

local move = CRATES and against_crates or MOVE
for _ = 1, ROUNDS do
  for i = 1, #bodies do move(bodies[i]) end
end
