-- Lesson 3b: paint a world for the chick.

function _draw()
  cls(12)

  spr(1, 60, 88)
end
