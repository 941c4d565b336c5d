-- Lesson 12: finish the game.

function new_game()
  state = "playing" -- or "won", or "lost"
  chick = {x = 8, y = 8}
  slime = {x = 88, y = 112, dx = 1.5, bounce = 1}
  gems = {{x = 56, y = 8}, {x = 100, y = 8}, {x = 112, y = 56}}
end

function _init()
  new_game()
end

function play()
  chick.dx, chick.dy = 0, 0
  if btn(0) then chick.dx = -2 end
  if btn(1) then chick.dx = 2 end
  if btn(2) then chick.dy = -2 end
  if btn(3) then chick.dy = 2 end
  boxmove(chick)
  boxmove(slime)
  del(gems, boxhit(chick, gems))
  if #gems == 0 then state = "won" end
  if boxhit(chick, slime) then
    state = "lost"
  end
end

function _update()
  if state == "playing" then
    play()
  elseif btnp(4) then
    new_game()
  end
end

function _draw()
  cls(1)
  map()
  for gem in all(gems) do spr(3, gem.x, gem.y) end
  spr(4, slime.x, slime.y)
  if state == "lost" then
    spr(2, chick.x, chick.y)
  else
    spr(1, chick.x, chick.y)
  end
  if state == "won" then spr(6, 60, 60) end
end
