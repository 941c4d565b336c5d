-- Lesson 13: a game of your own.

player = {x = 60, y = 110}

function _update()

end

function _draw()
  cls(1)
  spr(1, player.x, player.y)
end
