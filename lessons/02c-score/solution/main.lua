-- Lesson 2c: show the score.

score = 0

function _update()
  if btnp(4) then
    score = score + 10
  end
end

function _draw()
  cls(1)
  circfill(64, 64, 14, 9)
  circfill(64, 64, 11, 10) -- a coin
  print("score " .. score, 2, 2, 7)
end
