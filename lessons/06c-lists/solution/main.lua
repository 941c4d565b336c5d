-- Lesson 6c: draw every gem.

gems = {
  {x = 20, y = 30},
  {x = 90, y = 24},
  {x = 60, y = 64},
  {x = 36, y = 100},
}

function _draw()
  cls(1)
  for gem in all(gems) do
    spr(3, gem.x, gem.y)
  end
end
