-- Lesson 2f: no points after the time is up.

score = 0
time_left = 5

function _update()
  if time_left > 0 then
    time_left = time_left - 1 / 30
  end
  if btnp(4) and time_left > 0 then
    score = score + 1
  end
end

function _draw()
  cls(1)
  print("press z, fast!", 36, 20, 6)
  print("time " .. ceil(time_left), 52, 44, 8)
  print("score " .. score, 50, 80, 10)
end
