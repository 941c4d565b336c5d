-- Added to a cart: snow, a drifting cloud and a frame, drawn over its picture.
local draw_cart = _draw

function _draw()
  draw_cart()
  for _ = 1, 8 do pset(rnd(128), rnd(128), 7) end
  for i = 0, 2 do circfill(t() * 9 % 128 + i * 5, 13, 3, 6) end
  rect(0, 0, 127, 127, 14)
end
