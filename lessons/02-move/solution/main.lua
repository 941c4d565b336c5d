-- Lesson 2: move the ball with all four arrow keys.

x = 64
y = 64

function _update()
  if btn(0) then x = x - 2 end -- button 0 is left
  if btn(1) then x = x + 2 end
  if btn(2) then y = y - 2 end
  if btn(3) then y = y + 2 end
end

function _draw()
  cls(1)
  circfill(x, y, 4, 8)
end
