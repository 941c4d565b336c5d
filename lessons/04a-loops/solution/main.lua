-- Lesson 4a: a row of flowers.

flowers = 10

function _draw()
  cls(12)
  rectfill(0, 96, 127, 127, 3)
  for i = 1, flowers do
    spr(5, i * 10, 88)
  end
end
