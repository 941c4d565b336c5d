-- Lesson 4c: one function for every tree.

function tree(x, y)
  rectfill(x - 2, y, x + 2, y + 20, 4)
  circfill(x, y, 9, 11)
end

function _draw()
  cls(12)
  rectfill(0, 76, 127, 127, 3)
  tree(24, 70)
  tree(64, 60)
  tree(100, 84)
end
