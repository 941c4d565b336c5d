-- What PICO-8's versions of the collision calls are built from. They follow engine/collide, but over
-- a plain list of the rectangles near the box, and with few tokens. They check no arguments.
--
-- Each statement here defines one name, and an exported cart gets only those that it needs. One
-- that is named kabe_if_WORD, or kabe_if_WORD_WORD, is left out unless the cart has such a word.
-- luacheck: ignore 121 131

---An axis is 1 or 2. On it, an area goes from [axis] up to [axis + 2].
---@class Area: number[]
---@field thing any the cart's box, or a tile
---@field oneway? boolean
---@field slope? boolean it is one column of a tile that counts by its pixels
---@field fence? boolean it is the solid outside
---@field cellx? integer
---@field celly? integer

---The areas near a box that moves, and the state of its move.
---@class Scene: Area[]
---@field drop? boolean
---@field open boolean[] on this axis there is no face where two walls meet; with [3], any two things

kabe_walls = {}

---@return Area
function kabe_area(box)
  local x, y = box.x + (box.ox or 0), box.y + (box.oy or 0)
  return { x, y, x + (box.w or 8), y + (box.h or 8), thing = box, oneway = box.oneway }
end

---@return Area
function kabe_grown(a, x, y)
  return { a[1] - x, a[2] - y, a[3] + x, a[4] + y }
end

---@return Area
function kabe_shifted(a, axis, by)
  a = { unpack(a) }
  a[axis] = a[axis] + by
  a[axis + 2] = a[axis + 2] + by
  return a
end

---@return boolean
function kabe_spans(a, b, axis)
  return max(a[axis], b[axis]) < min(a[axis + 2], b[axis + 2])
end

---@return boolean
function kabe_meets(a, b)
  return kabe_spans(a, b, 1) and kabe_spans(a, b, 2)
end

---@return number # how far a can go, the way that is 1 or -1, until it is level with b
function kabe_gap(a, b, axis, way)
  return way > 0 and b[axis] - a[axis + 2] or a[axis] - b[axis + 2]
end

---Adds the boxes of a list, or of a list of lists, that meet the area. Nil is everywhere.
---@return Area[]
function kabe_solids(found, list, area, skip)
  if list and list.x then
    local solid = kabe_area(list)
    if list ~= skip and kabe_meets(solid, area or solid) then add(found, solid) end
  else
    for item in all(list or {}) do kabe_solids(found, item, area, skip) end
  end
  return found
end

---@return boolean
function kabe_listed(list, value)
  return list == value or type(list) == "table" and count(list, value) > 0
end

---Adds a tile as columns of pixels, if it counts by its pixels.
---@return boolean
function kabe_if_pixel_colors(found, cell, walls, whole)
  local tile = cell.thing
  local by_pixel = walls.pixel and fget(tile, walls.pixel)
  if not (by_pixel or walls.colors) then return false end
  for x = 0, 7 do
    local run
    for y = 0, 7 do
      local shade = sget(tile % 16 * 8 + x, tile // 16 * 8 + y)
      local painted, left, top = kabe_listed(walls.colors, shade), cell[1] + x, cell[2] + y
      local oneway = cell.oneway and not painted
      if not (painted or by_pixel and shade > 0 or whole and not by_pixel) then
        run = nil
      elseif run and run.oneway == oneway then
        run[4] = top + 1
      else
        run = { left, top, left + 1, top + 1, thing = tile, oneway = oneway, slope = oneway and by_pixel,
          cellx = cell.cellx, celly = cell.celly }
        add(found, run)
      end
    end
  end
  return true
end

kabe_own_walls = setmetatable({}, { __mode = "k" })

---@return table? # the settings for a box that has its own walls
function kabe_if_wallnew(box)
  local own = box and kabe_own_walls[box.walls or 0]
  if not own then return nil end
  local walls = { outside = kabe_walls.outside }
  if not (own.mapx or own.mapy or own.w or own.h or own.x or own.y) then
    for name in all(split("mapx,mapy,w,h,x,y")) do walls[name] = kabe_walls[name] end
  end
  return kabe_copy(own, walls)
end

---@return table
function kabe_copy(from, to)
  for key, value in pairs(from or {}) do to[key] = value end
  return to
end

---Adds the walls round an area, row by row; or with `wanted`, the tiles that it accepts.
---@param wanted? fun(tile: integer): boolean
---@return Area[]
function kabe_tiles(found, area, box, wanted)
  local walls = kabe_if_wallnew and kabe_if_wallnew(box) or kabe_walls
  local x, y, mapx, mapy = walls.x or 0, walls.y or 0, walls.mapx or 0, walls.mapy or 0
  local w, h = walls.w or 128 - mapx, walls.h or 64 - mapy
  for side = 1, walls.outside == "solid" and not wanted and 4 or 0 do
    local fence, cell = { -16000, -16000, 16000, 16000, thing = 0, fence = true },
      { ((area[1] + area[3]) / 2 - x) // 8, ((area[2] + area[4]) / 2 - y) // 8 }
    fence[side], cell[2 - side % 2] = ({ x + w * 8, y + h * 8, x, y })[side], ({ w, h, -1, -1 })[side]
    fence.cellx, fence.celly = mapx + cell[1], mapy + cell[2]
    if kabe_meets(fence, area) then add(found, fence) end
  end
  for row = max((area[2] - y) // 8, 0), min((area[4] - y) // 8, h - 1) do
    for column = max((area[1] - x) // 8, 0), min((area[3] - x) // 8, w - 1) do
      local tile, left, top = mget(mapx + column, mapy + row), x + column * 8, y + row * 8
      if tile > 0 then
        local cell = { left, top, left + 8, top + 8, thing = tile, cellx = mapx + column, celly = mapy + row,
          oneway = walls.oneway and fget(tile, walls.oneway) }
        local whole = cell.oneway or walls.flag ~= false and fget(tile, walls.flag or 0)
          or kabe_listed(walls.tiles, tile)
        if wanted then
          whole = wanted(tile)
        elseif kabe_if_pixel_colors and kabe_if_pixel_colors(found, cell, walls, whole) then
          whole = false
        end
        if whole then add(found, cell) end
      end
    end
  end
  return found
end

---@return Scene
function kabe_scene(area, box, solids)
  return kabe_tiles(kabe_solids({ drop = box.drop, open = {} }, solids, area, box), area, box)
end

---@return Area? # the first that the area overlaps, but for one-way ones
function kabe_inside(scene, a)
  for other in all(scene) do
    if not other.oneway and kabe_meets(a, other) then return other end
  end
end

---Whether a box that is above a one-way slope can step onto this column of it.
---@return boolean
function kabe_if_pixel(scene, a, column)
  for other in all(scene) do
    for level in all { a[4], column[2] } do
      if other.slope and kabe_spans(a, other, 1) and other[2] < level and other[4] >= level then return false end
    end
  end
  return column[2] < a[4] and column[4] >= a[4] and a[4] - column[2] <= (scene.step or 0)
end

---Whether `other`, which a has reached, stops it.
---@return boolean
function kabe_stops(scene, a, other, axis, way)
  if other.oneway then
    return not scene.drop and (axis == 2 and way > 0
      or axis == 1 and other.slope and kabe_if_pixel and kabe_if_pixel(scene, a, other))
  end
  for before in all(scene.open[axis] and (other.cellx and not other.fence or scene.open[3]) and scene or {}) do
    if not before.oneway and kabe_meets(a, before) and kabe_spans(before, other, 3 - axis)
      and kabe_gap(before, other, axis, way) <= 0 then return false end
  end
  return true
end

---@return Area[] # what a lies against
function kabe_faces(scene, a, axis, way)
  local found = {}
  for other in all(scene) do
    if kabe_gap(a, other, axis, way) == 0 and kabe_spans(a, other, 3 - axis)
      and kabe_stops(scene, a, other, axis, way) then add(found, other) end
  end
  return found
end

---Follows a straight move to the first thing in its way. A corner counts as a top or a bottom.
---@return Area stop, integer? axis, Area? other
function kabe_sweep(scene, a, move)
  local soonest, stop, side, hit = 1, kabe_shifted(kabe_shifted(a, 1, move[1]), 2, move[2]), nil, nil
  for axis = 2, 1, -1 do
    local way, length, aside = sgn(move[axis]), abs(move[axis]), move[3 - axis]
    for other in all(scene) do
      local gap = kabe_gap(a, other, axis, way)
      if gap >= 0 and gap < length and gap / length < soonest then
        -- Multiplying first is exact, but would overflow on a long move.
        local across = max(gap, abs(aside)) < 180 and gap * abs(aside) / length or gap / length * abs(aside)
        local at = kabe_shifted(kabe_shifted(a, axis, gap * way), 3 - axis, across * sgn(aside))
        local ahead = kabe_shifted(at, 3 - axis, mid(-0x.001, aside, 0x.001))
        if (kabe_spans(at, other, 3 - axis) or kabe_spans(ahead, other, 3 - axis))
          and kabe_stops(scene, at, other, axis, way) then
          soonest, stop, side, hit = gap / length, at, axis, other
        end
      end
    end
  end
  return stop, side, hit
end

---The shortest way out, within the area's own size; among equals up, left, right, then down.
---@return number[]?
function kabe_way_out(scene, a)
  local best, least
  local function try(x, y)
    local length = (x / 16) * (x / 16) + (y / 16) * (y / 16)
    if abs(x) > a[3] - a[1] or abs(y) > a[4] - a[2] or best and (length > least
      or length == least and (y > best[2] or y == best[2] and x >= best[1])) then return end
    if not kabe_inside(scene, kabe_shifted(kabe_shifted(a, 1, x), 2, y))
      and not select(2, kabe_sweep(scene, a, { x, y })) then best, least = { x, y }, length end
  end
  local across = { [0] = true }
  for other in all(scene) do across[other[1] - a[3]], across[other[3] - a[1]] = true, true end
  scene.open = { true, true, true }
  for x in pairs(across) do
    try(x, 0)
    for other in all(scene) do
      try(x, other[2] - a[4])
      try(x, other[4] - a[2])
    end
  end
  scene.open = {}
  return best
end

---How far a must go aside, on the other axis, to pass what it lies against.
---@return number?
function kabe_clearance(scene, a, axis, way, aside, most)
  local move, distance = { 0, 0 }, 0
  repeat
    local at, more = kabe_shifted(a, 3 - axis, distance * aside), 0
    for other in all(kabe_faces(scene, at, axis, way)) do more = max(more, -kabe_gap(other, at, 3 - axis, aside)) end
    distance = distance + more
    if distance > most then return nil end
  until more == 0
  move[3 - axis] = distance * aside
  return distance > 0 and not select(2, kabe_sweep(scene, a, move)) and distance or nil
end

---Steps up or, given its heading, slips round a corner.
---@return Area? # where that leads
function kabe_if_step_nudge(scene, a, axis, left, heading)
  local way, aside, across = sgn(left[axis]), -1, 3 - axis
  local shortest = axis == 1 and kabe_clearance(scene, a, 1, way, -1, scene.step)
  if not shortest then
    for side = -1, 1, 2 do
      local distance = heading and heading[across] * side >= 0
        and kabe_clearance(scene, a, axis, way, side, scene.nudge)
      if distance and distance < (shortest or 0x7fff) then shortest, aside = distance, side end
    end
    if not shortest then return nil end
    scene.nudge = scene.nudge - shortest
  end
  if left[across] * aside > 0 then left[across] = aside * max(abs(left[across]) - shortest, 0) end
  return kabe_shifted(a, across, shortest * aside)
end

---Notes a contact with each of these. The columns of one tile are one thing.
function kabe_note(contacts, others, side)
  local last = {}
  for other in all(others) do
    if other.thing ~= last.thing or other.cellx ~= last.cellx or other.celly ~= last.celly then
      add(contacts, { other.thing, side, other.cellx, other.celly })
    end
    last = other
  end
end

---Keeps a box that walks on a slope that falls away, and stands it on top of a one-way one.
---@return Area
function kabe_if_step(scene, start, a, box, speed, contacts)
  if scene.step > 0 and (box.dy or 0) >= 0 and speed[2] >= 0 and kabe_faces(scene, start, 2, 1)[1] then
    local stop, side = kabe_sweep(scene, a, { 0, scene.step * ceil(abs(a[1] - start[1])) + 0x.0001 })
    if side and stop[2] > a[2] then
      a, speed[2] = stop, 0
      kabe_note(contacts, kabe_faces(scene, a, 2, 1), "d")
    end
  end
  local feet, on_slope = a[4], false
  for other in all(kabe_faces(scene, a, 2, 1)) do on_slope = on_slope or other.slope end
  for _ = 1, on_slope and (box.dy or 0) > 0 and 8 or 0 do
    for other in all(scene) do
      if other.slope and kabe_spans(a, other, 1) and other[4] >= feet then feet = min(feet, other[2]) end
    end
  end
  return a[4] - feet <= scene.step * (a[3] - a[1]) and kabe_sweep(scene, a, { 0, feet - a[4] }) or a
end

---@return number # a field that may be missing, or a method of that name
function kabe_option(value)
  return type(value) == "number" and value or 0
end

---Moves the box's x and y. With `pushes`, it is first pushed out.
---@return number[] speed, table contacts, table bounced, Scene scene, Area stop
function kabe_move(box, solids, pushes)
  local start, speed, bounce, step, nudge =
    kabe_area(box), { box.dx or 0, box.dy or 0 }, kabe_option(box.bounce), kabe_option(box.step), kabe_option(box.nudge)
  -- A point travels as the smallest box there is.
  start[3], start[4] = max(start[3], start[1] + 0x.0001), max(start[4], start[2] + 0x.0001)
  local a, left, heading, contacts, bounced = start, { unpack(speed) }, { unpack(speed) }, {}, {}
  local x, y = abs(left[1]) * max(bounce, 1) + nudge + 1, abs(left[2]) * max(bounce, 1) + nudge + 1
  local reach = kabe_grown(a, x, y + step * (x + 1))
  local scene = kabe_scene(reach, box, solids)
  if kabe_inside(scene, a) then
    scene = kabe_scene(kabe_grown(reach, a[3] - a[1], a[4] - a[2]), box, solids)
    local way = kabe_way_out(scene, a)
    for axis = 1, 2 do
      if way and pushes then
        a = kabe_shifted(a, axis, way[axis])
      else
        scene.open[axis] = not way or way[axis] == 0 and abs(way[3 - axis]) < a[5 - axis] - a[3 - axis]
      end
    end
  end
  scene.step, scene.nudge = step, nudge
  local free = a
  for _ = 1, 999 do
    local stop, side, hit = kabe_sweep(scene, a, left)
    local met, slipped = {}, nil
    for axis = 1, 2 do
      left[axis] = left[axis] - stop[axis] + a[axis]
      met[axis] = left[axis] ~= 0 and kabe_faces(scene, stop, axis, sgn(left[axis])) or {}
    end
    a = stop
    if not hit then break end
    if #met[1] + #met[2] == 0 then met[side] = { hit } end
    for axis = 1, 2 do
      slipped = slipped or kabe_if_step_nudge and met[axis][1] and kabe_if_step_nudge(scene, a, axis, left, heading)
    end
    a = slipped or a
    for axis = 1, 2 do
      if met[axis][1] and not slipped then
        local name = split("l,r,u,d")[axis * 2 + min(sgn(left[axis]), 0)]
        kabe_note(contacts, met[axis], name)
        speed[axis], left[axis] = -speed[axis] * bounce, bounced[axis] == a[axis] and 0 or -left[axis] * bounce
        if bounce < 1 and abs(speed[axis]) < 0.25 then
          speed[axis], left[axis] = 0, 0
        else
          bounced[name], bounced[axis], heading[axis] = true, a[axis], speed[axis]
        end
      end
    end
  end
  if kabe_if_step and not bounced[2] then a = kabe_if_step(scene, free, a, box, speed, contacts) end
  box.x, box.y = box.x + a[1] - start[1], box.y + a[2] - start[2]
  return speed, contacts, bounced, scene, a
end
