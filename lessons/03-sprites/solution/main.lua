-- Lesson 3: draw a chick that faces the way it walks.

x = 60
y = 60
facing_left = false

function _update()
  if btn(0) then x = x - 2 end
  if btn(1) then x = x + 2 end
  if btn(2) then y = y - 2 end
  if btn(3) then y = y + 2 end
  if btn(0) then facing_left = true end
  if btn(1) then facing_left = false end
end

function _draw()
  cls(3)
  spr(5, 24, 32) -- sprite 5 is a flower
  spr(5, 96, 88)
  spr(1, x, y, 1, 1, facing_left)
end
