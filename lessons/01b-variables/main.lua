-- Lesson 1b: move the snowman with one variable.



function _draw()
  cls(1)
  rectfill(0, 100, 127, 127, 6)
  circfill(30, 90, 16, 7) -- the bottom
  circfill(30, 68, 12, 7) -- the middle
  circfill(30, 51, 8, 7)  -- the head
end
