-- Lesson 1: put a sun in the sky.
-- Words after two dashes, like these, are notes. Kabe skips them.

function _draw()
  cls(12)                      -- fill the screen with colour 12, blue
  rectfill(0, 96, 127, 127, 3) -- the grass: a box from 0,96 to 127,127
  rectfill(28, 80, 33, 99, 4)  -- a trunk
  circfill(30, 72, 13, 11)     -- its leaves

end
