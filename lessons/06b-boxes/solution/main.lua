-- Lesson 6b: move a box.

chick = {x = 57, y = 61}

function _update()
  chick.dx, chick.dy = 0, 0
  if btn(0) then chick.dx = -2 end
  if btn(1) then chick.dx = 2 end
  if btn(2) then chick.dy = -2 end
  if btn(3) then chick.dy = 2 end

  boxmove(chick)
end

function _draw()
  cls(3)
  map()
  spr(1, chick.x, chick.y)
end
