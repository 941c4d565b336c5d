function _draw()
  cls(12)
  rectfill(0, 96, 127, 127, 3)
  rectfill(28, 80, 33, 99, 4)
  circfill(30, 72, 13, 11)
  circfill(100, 24, 10, 10)
end
