-- Lesson 4a: a row of flowers.

flowers = 10

function _draw()
  cls(12)
  rectfill(0, 96, 127, 127, 3)
  spr(5, 10, 88)
end
