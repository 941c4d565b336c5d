-- Lesson 7: bump into the crates, and pick up the gems.

chick = {x = 60, y = 60}

crates = {{x = 91, y = 62}, {x = 57, y = 27}, {x = 30, y = 90}}
gems = {{x = 28, y = 60}, {x = 60, y = 96}, {x = 100, y = 24}}

function _update()
  chick.dx, chick.dy = 0, 0
  if btn(0) then chick.dx = -2 end
  if btn(1) then chick.dx = 2 end
  if btn(2) then chick.dy = -2 end
  if btn(3) then chick.dy = 2 end
  boxmove(chick)

end

function _draw()
  cls(3)
  map()
  for crate in all(crates) do spr(8, crate.x, crate.y) end
  for gem in all(gems) do spr(3, gem.x, gem.y) end
  spr(1, chick.x, chick.y)
end
