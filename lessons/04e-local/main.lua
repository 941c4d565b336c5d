-- Lesson 4e: two things called x.

x = 60
y = 60

function draw_fence()
  for i = 0, 15 do
    x = i * 8
    spr(8, x, 16)
  end
end

function _update()
  if btn(0) then x = x - 2 end
  if btn(1) then x = x + 2 end
  if btn(2) then y = y - 2 end
  if btn(3) then y = y + 2 end
end

function _draw()
  cls(3)
  draw_fence()
  spr(1, x, y)
end
