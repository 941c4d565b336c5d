-- Lesson 8: keep the chick out of the round pond.

chick = {x = 24, y = 48}

wallset{colors = {8}, mapx = 16}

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
  if btn(5) then
    map(16, 0) -- hold X to see the map from column 16 on
  end
  spr(1, chick.x, chick.y)
end
