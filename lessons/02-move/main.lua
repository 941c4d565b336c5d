-- Lesson 2: move the ball with all four arrow keys.

x = 64
y = 64

function _update()
  if btn(0) then x = x - 2 end -- button 0 is left

end

function _draw()
  cls(1)
  circfill(x, y, 4, 8)
end
