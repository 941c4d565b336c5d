-- Lesson 4: plant flowers in the map.

x = 62
y = 62

function _update()
  if btn(0) then x = x - 2 end
  if btn(1) then x = x + 2 end
  if btn(2) then y = y - 2 end
  if btn(3) then y = y + 2 end

  if btnp(4) then
    sfx(0)
    mset((x + 4) // 8, (y + 4) // 8, 5)
  end
end

function _draw()
  cls(3)
  map()
  spr(1, x, y)
end
