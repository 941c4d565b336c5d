chick = {x = 60, y = 40, dx = 0, dy = 0}

function _update()
  chick.dx = 0
  if btn(0) then chick.dx = -2 end
  if btn(1) then chick.dx = 2 end
  chick.dy = chick.dy + 0.3
  if btnp(4) and chick.hitd then
    chick.dy = -4
  end
  boxmove(chick)
end

function _draw()
  cls(12)
  map()
  spr(1, chick.x, chick.y)
end
