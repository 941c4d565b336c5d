-- Lesson 1c: make the eyes follow the snowman.

x = 64

function _draw()
  cls(1)
  rectfill(0, 100, 127, 127, 6)
  circfill(x, 90, 16, 7)
  circfill(x, 68, 12, 7)
  circfill(x, 51, 8, 7)
  circfill(61, 49, 1, 0) -- the left eye
  circfill(67, 49, 1, 0) -- the right eye
end
