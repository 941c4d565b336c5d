-- Added to a game: the chick bobs up and down over a shadow.
local plain_spr = spr

function spr(sprite, x, y, ...) -- luacheck: ignore 121
  if sprite == 1 or sprite == 2 then
    ovalfill(x, y + 6, x + 7, y + 8, 5)
    y = y - 1 + sin(t() * 2) * 2
  end
  plain_spr(sprite, x, y, ...)
end
