-- Give the house a door.

function _draw()
  cls(12)
  rectfill(0, 100, 127, 127, 3)
  rectfill(40, 60, 87, 99, 15) -- the wall

end
