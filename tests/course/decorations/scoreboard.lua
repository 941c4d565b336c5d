-- Added to a game: a bar with its name, a clock and a row of the game's own sprites.
local draw_game = _draw

function _draw()
  draw_game()
  rectfill(0, 0, 127, 1, 8)
  for i, sprite in ipairs { 1, 1, 3, 4, 7, 8, 5 } do spr(sprite, 50 + i * 9, 0) end
  print("ada's game " .. flr(t() + 100), 2, 121, 10)
end
