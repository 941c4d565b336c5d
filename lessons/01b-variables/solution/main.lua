-- Lesson 1b: move the snowman with one variable.

x = 90

function _draw()
  cls(1)
  rectfill(0, 100, 127, 127, 6)
  circfill(x, 90, 16, 7) -- the bottom
  circfill(x, 68, 12, 7) -- the middle
  circfill(x, 51, 8, 7)  -- the head
end
