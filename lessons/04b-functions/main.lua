-- Lesson 4b: two ways to go home.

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
  rectfill(0, 108, 127, 127, 12) -- the water
  circfill(63, 66, 6, 4)         -- the nest
  spr(1, x, y)
end
