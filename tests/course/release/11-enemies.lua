chick = {x = 60, y = 48, state = "well"}
slime = {x = 88, y = 112, way = 1}

function move_chick()
  chick.dx, chick.dy = 0, 0
  if btn(0) then chick.dx = -2 end
  if btn(1) then chick.dx = 2 end
  if btn(2) then chick.dy = -2 end
  if btn(3) then chick.dy = 2 end
  boxmove(chick)
end

function move_slime()
  slime.dx = slime.way * 1.5
  boxmove(slime)
  if slime.hitr then slime.way = -1 end
  if slime.hitl then slime.way = 1 end
end

function _update()
  if chick.state == "well" then
    move_chick()
  end
  move_slime()
  if boxhit(chick, slime) then
    chick.state = "hurt"
  end
end

function _draw()
  cls(1)
  map()
  spr(4, slime.x, slime.y)
  if chick.state == "hurt" then
    spr(2, chick.x, chick.y)
  else
    spr(1, chick.x, chick.y)
  end
end
