-- Lesson 6d: plant flowers in a list.

chick = {x = 60, y = 60}
flowers = {}

function _update()
  if btn(0) then chick.x = chick.x - 2 end
  if btn(1) then chick.x = chick.x + 2 end
  if btn(2) then chick.y = chick.y - 2 end
  if btn(3) then chick.y = chick.y + 2 end

  if btnp(4) then
    sfx(0)
    add(flowers, {x = chick.x, y = chick.y})
  end
end

function _draw()
  cls(3)
  for flower in all(flowers) do
    spr(5, flower.x, flower.y)
  end
  spr(1, chick.x, chick.y)
  print(#flowers, 2, 2, 7)
end
