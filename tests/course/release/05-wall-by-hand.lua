x = 56
y = 64

function is_wall(px, py)
  local column, row = px // 8, py // 8
  local tile = mget(column, row)
  return tile == 16
end

function _update()
  local step = 8
  if btn(5) then step = 16 end

  local dx, dy = 0, 0
  if btnp(0) then dx = -step end
  if btnp(1) then dx = step end
  if btnp(2) then dy = -step end
  if btnp(3) then dy = step end

  if not is_wall(x + dx, y + dy) then
    x = x + dx
    y = y + dy
  end
end

function _draw()
  cls(3)
  map()
  spr(1, x, y)
end
