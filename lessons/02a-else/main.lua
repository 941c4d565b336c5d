-- Lesson 2a: a lamp that shines while Z is held.

lamp = 5 -- its colour

function _update()
  if btn(4) then
    lamp = 10
  end
end

function _draw()
  cls(1)
  rectfill(0, 110, 127, 127, 3)
  rectfill(62, 50, 66, 112, 13)
  circfill(64, 44, 12, lamp)
end
