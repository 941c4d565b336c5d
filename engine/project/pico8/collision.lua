-- The collision calls for PICO-8. The table of calls describes them, and geometry.lua this folder.
-- luacheck: ignore 121 131

---@param settings? table
function wallset(settings)
  kabe_walls = kabe_copy(settings, {})
end

---@param settings? table
---@return table
function wallnew(settings)
  settings = settings or {}
  kabe_own_walls[settings] = kabe_copy(settings, {})
  return settings
end

---@return number dx, number dy
function wallcheck(x, y, dx, dy, w, h)
  local box = { x = x, y = y, dx = dx, dy = dy, w = w, h = h }
  kabe_move(box)
  return box.x - x, box.y - y
end

---@return string? axis, number reach # of an edge or the centre, from the box's x or y
function kabe_derived(box, name)
  for i, other in ipairs(split("left,cx,right,top,cy,bottom")) do
    if name == other then
      if i < 4 then return "x", (box.ox or 0) + box.w * (i - 1) / 2 end
      return "y", (box.oy or 0) + box.h * (i - 4) / 2
    end
  end
end

kabe_is_derived = { left = true, cx = true, right = true, top = true, cy = true, bottom = true }

kabe_box = {
  __index = function(box, name)
    if not kabe_is_derived[name] then return nil end
    local axis, reach = kabe_derived(box, name)
    return box[axis] + reach
  end,
  __newindex = function(box, name, value)
    local axis, reach = kabe_derived(box, name)
    rawset(box, axis or name, axis and value - reach or value)
  end,
}

---@return table
function boxnew(x, y, w, h, centred)
  w = w or 8
  h = h or w
  if centred then x, y = x - w / 2, y - h / 2 end
  return setmetatable({ x = x, y = y, w = w, h = h, dx = 0, dy = 0 }, kabe_box)
end

---What overlaps the area: for no arguments the walls, for a number the tiles with that flag, or boxes.
---@return Area[]
function kabe_hits(area, box, ...)
  local what, touching = ...
  local margin, found = touching and 0x.0001 or 0, {}
  area = kabe_grown(area, margin, margin)
  local flagged = type(what) == "number" and function(tile) return fget(tile, what) end
  local is_map = flagged or select("#", ...) == 0
  for other in all(is_map and kabe_tiles({}, area, box, flagged) or kabe_solids({}, what, area, box)) do
    if kabe_meets(area, other) then add(found, other) end
  end
  return found
end

---@return any thing, integer? cellx, integer? celly
function kabe_thing(other)
  if other and other.cellx then return other.thing, other.cellx, other.celly end
  return other and other.thing
end

---@return any thing, integer? cellx, integer? celly
function boxhit(box, ...)
  return kabe_thing(kabe_hits(kabe_area(box), box, ...)[1])
end

---@return table[] # the cart's boxes, and a new one for each cell
function kabe_things(others)
  local things, last = {}, {}
  for other in all(others) do
    if not other.cellx then
      add(things, other.thing)
    elseif other.thing > 0 and (other.cellx ~= last.cellx or other.celly ~= last.celly) then
      add(things, { x = other[1] - (other[1] - (kabe_walls.x or 0)) % 8, tile = other.thing, cellx = other.cellx,
        y = other[2] - (other[2] - (kabe_walls.y or 0)) % 8, celly = other.celly })
    end
    last = other
  end
  return things
end

---@return table[]
function boxhits(box, ...)
  return kabe_things(kabe_hits(kabe_area(box), box, ...))
end

---@return table[]
function mapboxes(tiles, fill, area)
  area = kabe_area(area or { x = kabe_walls.x or 0, y = kabe_walls.y or 0, w = 1024, h = 512 })
  local found = {}
  for cell in all(kabe_tiles({}, area, nil, function(tile)
    if type(tiles) == "number" then return fget(tile, tiles) end
    return kabe_listed(tiles, tile)
  end)) do
    if kabe_meets(area, cell) then
      add(found, cell)
      if fill then mset(cell.cellx, cell.celly, fill) end
    end
  end
  return kabe_things(found)
end

---@return any thing
function boxmove(box, solids, fn)
  if type(solids) == "function" then solids, fn = nil, solids end
  local speed, contacts, bounced, scene, a = kabe_move(box, solids, true)
  if speed[1] ~= (box.dx or 0) then box.dx = speed[1] end
  if speed[2] ~= (box.dy or 0) then box.dy = speed[2] end
  for i, name in ipairs(split("l,r,u,d")) do
    local axis, way = ceil(i / 2), 1 - i % 2 * 2
    box["hit" .. name] = bounced[name] or #kabe_faces(scene, a, axis, way) > 0
      and not (axis == 1 and kabe_if_step_nudge and kabe_if_step_nudge(scene, a, 1, { way, 0 }, nil))
  end
  for contact in all(fn and contacts or {}) do fn(unpack(contact, 1, 4)) end
  return contacts[1] and contacts[1][1]
end

---@return boolean
function boxpush(box, solids)
  local a = kabe_area(box)
  local way = kabe_way_out(kabe_scene(kabe_grown(a, a[3] - a[1], a[4] - a[2]), box, solids), a)
  if way then box.x, box.y = box.x + way[1], box.y + way[2] end
  return way ~= nil
end

---One straight sweep, which ends at once if it starts in something.
---@return Area stop, integer? axis, Area? other
function kabe_cast(a, move, box, solids)
  local reach = kabe_shifted(kabe_shifted(a, 1, move[1] / 2), 2, move[2] / 2)
  local scene = kabe_scene(kabe_grown(reach, abs(move[1]) / 2 + 1, abs(move[2]) / 2 + 1), box, solids)
  local other = kabe_inside(scene, a)
  if other then return a, nil, other end
  return kabe_sweep(scene, a, move)
end

---@return any thing
function boxshoot(box, solids, fn)
  if type(solids) == "function" then solids, fn = nil, solids end
  local a, move = kabe_area(box), { box.dx or 0, box.dy or 0 }
  a[3], a[4] = max(a[3], a[1] + 0x.0001), max(a[4], a[2] + 0x.0001)
  local stop, axis, other = kabe_cast(a, move, box, solids)
  local side = axis and split("l,r,u,d")[axis * 2 + min(sgn(move[axis]), 0)] or "in"
  box.x, box.y = box.x + stop[1] - a[1], box.y + stop[2] - a[2]
  for name in all(split("l,r,u,d")) do box["hit" .. name] = name == side end
  if other and fn then fn(other.thing, side, other.cellx, other.celly) end
  return other and other.thing
end

---A level or upright ray is cast on each of its sides in turn, until both are stopped at one point.
---@return Area? other, number x, number y, integer nx, integer ny
function kabe_ray(x0, y0, x1, y1, solids, box)
  local point, normal, lean = { x0, y0 }, { 0, 0 }, 1
  for turn = 1, 999 do
    local x, y = point[1] + min(sgn(x0 == x1 and lean or x1 - x0), 0) * 0x.0001,
      point[2] + min(sgn(y0 == y1 and lean or y1 - y0), 0) * 0x.0001
    local move = { x1 - point[1], y1 - point[2] }
    local stop, axis, other = kabe_cast({ x, y, x + 0x.0001, y + 0x.0001 }, move, box, solids)
    if not other then return nil end
    point, lean = { point[1] + stop[1] - x, point[2] + stop[2] - y }, -lean
    if axis then point[axis], normal[axis] = other[move[axis] > 0 and axis or axis + 2], -sgn(move[axis]) end
    if x0 ~= x1 and y0 ~= y1 or other.oneway or turn > 1 and not axis then
      return other, point[1], point[2], unpack(normal)
    end
  end
end

---@return number? x, number y, integer nx, integer ny, any thing
function boxray(x0, y0, x1, y1, solids)
  local other, x, y, nx, ny = kabe_ray(x0, y0, x1, y1, solids, {})
  if not other then return nil end
  return x, y, nx, ny, other.thing
end

---@return any thing, integer? cellx, integer? celly, number x, number y, integer nx, integer ny
function boxlook(box, tox, toy, solids)
  local a = kabe_area(box)
  local other, x, y, nx, ny = kabe_ray((a[1] + a[3]) / 2, (a[2] + a[4]) / 2, tox, toy, solids, box)
  if not other then return nil end
  return other.thing, other.cellx, other.celly, x, y, nx, ny
end

function boxpairs(list, others, fn)
  if not fn then others, fn = list, others end
  local firsts, seconds = kabe_solids({}, list), kabe_solids({}, others)
  for i, a in ipairs(firsts) do
    for j = list == others and i + 1 or 1, #seconds do
      local b = seconds[j]
      if a.thing ~= b.thing and kabe_meets(a, b) then fn(a.thing, b.thing) end
    end
  end
end

---@return boolean
function boxcolor(box, shade)
  local a = kabe_area(box)
  for cell in all(kabe_tiles({}, a, box, function() return true end)) do
    for y = max(flr(a[2] - cell[2]), 0), min(ceil(a[4] - cell[2]), 8) - 1 do
      for x = max(flr(a[1] - cell[1]), 0), min(ceil(a[3] - cell[1]), 8) - 1 do
        if sget(cell.thing % 16 * 8 + x, cell.thing // 16 * 8 + y) == shade then return kabe_meets(a, a) end
      end
    end
  end
  return false
end

---@return Area # where spr() would draw the box's sprite
function kabe_sprite(box)
  local x, y, a = flr(box.x), flr(box.y), kabe_area(box)
  return { x, y, x + 8 * mid(1, ceil((a[3] - box.x) / 8), 16), y + 8 * mid(1, ceil((a[4] - box.y) / 8), 16) }
end

---@return boolean
function kabe_is_opaque(box, a, x, y)
  local shade = sget(box.spr % 16 * 8 + (box.flipx and a[3] - 1 - x or x - a[1]),
    box.spr // 16 * 8 + (box.flipy and a[4] - 1 - y or y - a[2]))
  return peek(0x5f00 + shade) < 16
end

---@return boolean
function sprhit(one, other)
  local a, b = kabe_sprite(one), kabe_sprite(other)
  for y = max(a[2], b[2]), min(a[4], b[4]) - 1 do
    for x = max(a[1], b[1]), min(a[3], b[3]) - 1 do
      if kabe_is_opaque(one, a, x, y) and kabe_is_opaque(other, b, x, y) then return true end
    end
  end
  return false
end

---What a support that moves asks of a body.
---@return number[]? move, integer? axis # on which it presses the body
function kabe_demand(support, move, body)
  local alone, demand = { support, drop = body.thing.drop and support.thing.oneway, open = {} }, { 0, 0 }
  if kabe_faces(alone, body, 2, 1)[1] then return move, move[2] < 0 and 2 or nil end
  if kabe_inside(alone, body) then
    local axis = abs(move[1]) > abs(move[2]) and 1 or 2
    local way = sgn(move[axis])
    demand[axis] = move[axis] - way * kabe_gap(support, body, axis, way)
    local lead = body[axis] + body[axis + 2] - support[axis] - support[axis + 2]
    return move[axis] ~= 0 and lead * way >= 0 and demand or nil, axis
  end
  local stop, axis = kabe_sweep(alone, body, { -move[1], -move[2] })
  if not axis then return nil end
  demand[axis] = move[axis] + stop[axis] - body[axis]
  return demand, axis
end

---@return table? crushed
function boxcarry(lift, bodies, solids)
  local riders, move, crushed = kabe_solids({}, bodies, nil, lift), { lift.dx or 0, lift.dy or 0 }, {}
  -- Without `fixed`, it only finds which bodies move. They are not in each other's way.
  local function spread(support, by, presses, done, fixed)
    local later = {}
    for body in all(riders) do
      local box, demand, axis = body.thing, kabe_demand(support, by, body)
      if demand and not done[box] then
        local mover = { x = body[1], y = body[2], w = box.w, h = box.h, dx = demand[1], dy = demand[2],
          drop = box.drop, walls = box.walls }
        if fixed then
          local speed, presser = kabe_move(mover, fixed), kabe_shifted(kabe_shifted(support, 1, by[1]), 2, by[2])
          crushed[box] = presses and axis and speed[axis] ~= demand[axis]
            and kabe_spans(kabe_area(mover), presser, 3 - axis)
          demand = { mover.x - body[1], mover.y - body[2] }
          box.x, box.y = box.x + demand[1], box.y + demand[2]
        end
        done[box] = true
        add(later, { kabe_copy(body, {}), demand, presses and axis == 2 and not box.oneway })
      end
    end
    for job in all(later) do
      job[1].oneway = true
      spread(job[1], job[2], job[3], done, fixed)
    end
    return done
  end
  local start, fixed = kabe_area(lift), {}
  local carried = spread(start, move, false, {})
  for solid in all(kabe_solids({}, solids, nil, lift)) do
    if not carried[solid.thing] then add(fixed, solid.thing) end
  end
  spread(start, move, not lift.oneway, {}, fixed)
  lift.x, lift.y = lift.x + move[1], lift.y + move[2]
  for body in all(riders) do
    if crushed[body.thing] then return body.thing end
  end
  return nil
end
