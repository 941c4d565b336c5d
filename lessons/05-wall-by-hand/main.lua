-- Lesson 5: stop at the walls, by looking before each step.

x = 56
y = 64

-- Is the pixel px,py in a wall? Walls are sprite 16.
function is_wall(px, py)
  local tile = mget(px // 8, py // 8)
  return tile == 16
end

function _update()
  local step = 8 -- one cell
  if btn(5) then step = 16 end -- hold X to leap

  local dx = 0
  local dy = 0
  if btnp(0) then dx = -step end
  if btnp(1) then dx = step end
  if btnp(2) then dy = -step end
  if btnp(3) then dy = step end

  x = x + dx
  y = y + dy
end

function _draw()
  cls(3)
  map()
  spr(1, x, y)
end
