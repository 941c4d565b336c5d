-- Lesson 2g: paint sprite 10.

x = 60
y = 60

function _update()
  if btn(0) then x = x - 2 end
  if btn(1) then x = x + 2 end
  if btn(2) then y = y - 2 end
  if btn(3) then y = y + 2 end
end

function _draw()
  cls(3)
  spr(1, 20, 30)
  spr(10, x, y) -- yours
end
