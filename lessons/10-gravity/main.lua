-- Lesson 10: fall, land and jump.

chick = {x = 60, y = 40, dx = 0, dy = 0}

function _update()
  chick.dx = 0
  if btn(0) then chick.dx = -2 end
  if btn(1) then chick.dx = 2 end

  boxmove(chick) -- on landing, it sets chick.dy to 0
end

function _draw()
  cls(12)
  map()
  spr(1, chick.x, chick.y)
end
