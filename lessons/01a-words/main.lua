-- Lesson 1a: write on the sign.

function _draw()
  cls(12)
  rectfill(0, 96, 127, 127, 3)
  rectfill(61, 70, 66, 99, 5)  -- the post
  rectfill(24, 48, 103, 71, 4) -- the sign

end
