-- Lesson 6a: a table for the slime.

chick = {x = 20, y = 60}


function _update()
  if btn(0) then chick.x = chick.x - 2 end
  if btn(1) then chick.x = chick.x + 2 end
  if btn(2) then chick.y = chick.y - 2 end
  if btn(3) then chick.y = chick.y + 2 end
end

function _draw()
  cls(3)
  spr(1, chick.x, chick.y)

end
