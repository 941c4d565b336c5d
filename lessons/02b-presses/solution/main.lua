-- Lesson 2b: count the presses.

presses = 0

function _update()
  if btnp(4) then
    presses = presses + 1
  end
end

function _draw()
  cls(2)
  print("press z", 50, 36, 14)
  circfill(64, 64, 16, 8)
  print(presses, 62, 62, 7)
end
