-- Lesson 1e: bring the ball back.

x = 20

function _update()
  x = x + 2
  if x > 127 then
    x = 0
  end
end

function _draw()
  cls(12)
  rectfill(0, 96, 127, 127, 3)
  circfill(x, 89, 6, 8)
end
