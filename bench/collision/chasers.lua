-- 50 chasers ask for a path in each of ROUNDS frames, on the whole 128x64 map, one fifth of which is
-- blocks. Their goal is in another cell every frame. bench/collision/run sets ROUNDS.
-- luacheck: read globals ROUNDS
fset(1, 0, true)
wallset { outside = "solid" }
for cell = 0, 128 * 64 - 1 do mset(cell % 128, cell // 128, rnd() < 0.2 and 1 or 0) end

local function free_place()
  local box = {}
  repeat box.x, box.y = rnd(1016), rnd(504) until not boxhit(box)
  return box
end

local chasers, found = {}, 0
for i = 1, 50 do chasers[i] = free_place() end
for _ = 1, ROUNDS do
  local goal = free_place()
  for chaser in all(chasers) do
    if wallpath(chaser, goal.x, goal.y) then found = found + 1 end
  end
end
assert(found >= 45 * ROUNDS)
