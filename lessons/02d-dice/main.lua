-- Lesson 2d: roll a dice.

roll = 1

function _update()
  if btnp(4) then
    roll = 1 -- always the same, so far
  end
end

function _draw()
  cls(3)
  print("press z", 50, 36, 11)
  rectfill(52, 52, 75, 75, 7)
  print(roll, 62, 61, 0)
end
