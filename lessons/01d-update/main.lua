-- Lesson 1d: let the balloon go.

y = 100

function _update()

end

function _draw()
  cls(12)
  rectfill(64, y, 64, y + 20, 7) -- the string
  circfill(64, y, 7, 8)
end
