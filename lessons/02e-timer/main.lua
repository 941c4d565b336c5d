-- Lesson 2e: count down to 0.

time_left = 5 -- in seconds

function _update()

end

function _draw()
  cls(1)
  rectfill(14, 74, 14 + time_left * 20, 79, 8)
  print(ceil(time_left), 62, 58, 7)
end
