ball = {x = 40, y = 96, dx = 2.5, dy = -3, bounce = 1}

function hit(tile, _, column, row)
  sfx(2)
  if tile == 9 then
    mset(column, row, 0)
  end
end

function _update()
  boxmove(ball, nil, hit)
end

function _draw()
  cls(1)
  map()
  spr(7, ball.x, ball.y)
end
