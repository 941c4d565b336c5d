-- Lesson 4f: the score goes wrong.

gems = 0
score = 0

-- The points for gem number n.
function worth(n)
  if n > 3 then
    return 20
  end
  return 10
end

function take_gem()
  gems = gems + 1
  score = score + worth(score)
  sfx(0)
end

function _update()
  if btnp(4) then take_gem() end
end

function _draw()
  cls(1)
  print("press z", 50, 30, 6)
  for i = 1, gems do spr(3, i * 10, 56) end
  print("score " .. score, 48, 84, 10)
end
