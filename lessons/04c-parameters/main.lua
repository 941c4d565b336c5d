-- Lesson 4c: one function for every tree.

function tree()
  rectfill(62, 60, 66, 80, 4)
  circfill(64, 60, 9, 11)
end

function _draw()
  cls(12)
  rectfill(0, 76, 127, 127, 3)
  tree()
end
