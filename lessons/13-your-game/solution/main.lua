-- Lesson 13: a game of your own.

player = {x = 60, y = 110}
star = {x = 30, y = 0}
score = 0

function _update()
  if btn(0) then player.x = player.x - 3 end
  if btn(1) then player.x = player.x + 3 end
  star.y = star.y + 2
  if boxhit(player, star) then
    score = score + 1
    sfx(0)
    star.y = 128
  end
  if star.y > 127 then
    star = {x = rnd(120), y = 0}
  end
end

function _draw()
  cls(1)
  spr(10, player.x, player.y)
  spr(3, star.x, star.y)
  print("score " .. score, 2, 2, 7)
end
