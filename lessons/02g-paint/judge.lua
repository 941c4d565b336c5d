local judge = require("judging")

local function painting()
  local own = judge.best(judge.drawn("spr sspr", function(drawing) return judge.painting(drawing.sprite).is_new end),
    function(drawing) return judge.painting(drawing.sprite).pixels end)
  if own then
    judge.need_seen(own)
    return judge.painting(own.sprite)
  end
  for sprite = 0, 63 do
    judge.need(not judge.painting(sprite).is_new,
      "You painted sprite {1}, but the code does not draw that one. Change the number in `spr`.", sprite)
  end
  judge.fail("Sprite 10 is still empty. Paint it, and save with Ctrl+S.")
end

judge.goal("A sprite of your own shows", painting)

judge.goal("It has 12 pixels and 2 colours", function()
  local own = painting()
  judge.need(own.pixels >= 12, "Paint some more. Pixels so far: {1}.", own.pixels)
  judge.need(own.colours >= 2, "It is all one colour. Add another; black does not count.")
end)
