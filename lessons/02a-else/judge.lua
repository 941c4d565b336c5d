local judge = require("judging")

local function colour_after(buttons, frames)
  judge.hold(buttons, frames)
  local lamp = judge.best(judge.shown("circfill ovalfill"), function(disc)
    return -abs(disc.cx - 64) - abs(disc.cy - 44) - abs(disc.w - 25)
  end)
  judge.need(lamp, "The circle has gone. Keep the `circfill` line in `_draw`.")
  return lamp.colour
end

judge.goal("It shines while Z is held", function()
  local dark = colour_after("", 2)
  judge.need(dark ~= 10, "The lamp shines when Z is not held.")
  for _ = 1, 8 do
    judge.need(colour_after("o", 3) ~= dark, "I am holding Z, and the lamp is off.")
  end
end)

judge.goal("It goes off when you let go", function()
  local dark = colour_after("", 2)
  for _ = 1, 2 do
    local lit = colour_after("o", 3)
    judge.need(lit ~= dark, "I am holding Z, and the lamp is off.")
    judge.need(colour_after("", 8) ~= lit, "I let go of Z, and the lamp stays on.")
  end
end)
