-- Lesson 3a: give the chick a voice.

function _update()
  if btnp(5) then sfx(0) end
  if btnp(4) then sfx(3) end
end

function _draw()
  cls(12)
  rectfill(0, 72, 127, 127, 3)
  spr(1, 60, 64)
  print("press x, or z", 38, 40, 7)
end
