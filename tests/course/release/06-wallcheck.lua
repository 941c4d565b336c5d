x = 57
y = 61

function _update()
  local speed = 3
  if btn(5) then speed = 20 end

  local dx, dy = 0, 0
  if btn(0) then dx = -speed end
  if btn(1) then dx = speed end
  if btn(2) then dy = -speed end
  if btn(3) then dy = speed end

  dx, dy = wallcheck(x, y, dx, dy)

  x = x + dx
  y = y + dy
end

function _draw()
  cls(3)
  map()
  spr(1, x, y)
end
