-- Lesson 4d: work out the points.

function points(gems, cups)
  return gems * 10 + cups * 50
end

function _draw()
  cls(1)
  for i = 1, 3 do spr(3, i * 10, 40) end
  print(points(3, 0), 100, 42, 7)

  for i = 1, 2 do spr(3, i * 10, 70) end
  spr(6, 30, 70)
  print(points(2, 1), 100, 72, 7)
end
