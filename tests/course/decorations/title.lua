-- Added to a game: a title screen with the chick on it, which X closes.
local update_game, draw_game, has_begun = _update, _draw, false

function _update()
  if has_begun then update_game() end
  has_begun = has_begun or btnp(5)
end

function _draw()
  if has_begun then return draw_game() end
  cls(2)
  spr(1, 60, 40 + sin(t()) * 3)
  print("press x", 50, 70, 7)
end
