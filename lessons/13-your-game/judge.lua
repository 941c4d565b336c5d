local judge = require("judging")

local KEYS = { "o", "right", "x", "left", "up", "down", "o right", "o left" }

local function play(watch)
  for turn = 0, 31 do
    if judge.hold(KEYS[turn % #KEYS + 1], 6, watch) or judge.hold("", 2, watch) then return true end
  end
end

-- A judge cannot win a game that it has never seen, so a call that it does not reach counts too.
local function code_has(pattern)
  return judge.file("main.lua"):gsub("%-%-[^\n]*", ""):find(pattern)
end

judge.goal("The keys do something", function()
  local idle, frame = {}, 0
  judge.hold("", 64, function(i) idle[i] = judge.picture() end)
  judge.restart()
  play(function()
    frame = frame + 1
    return frame > #idle or judge.picture() ~= idle[frame]
  end)
  judge.need(frame <= #idle, "I pressed every key, and nothing changed. Use `btn` in `_update`.")
end)

judge.goal("It has a sprite that you painted", function()
  local own = {}
  for sprite = 0, 127 do
    local painting = judge.painting(sprite)
    if painting.is_new and painting.pixels > 0 then add(own, sprite) end
  end
  judge.need(#own > 0, "No sprite is your own yet. Paint one, and save with Ctrl+S.")
  judge.need(play(function()
    return judge.first(own, function(sprite) return judge.all(sprite)[1] end)
  end), "You painted sprite {1}, but the code does not draw that one. Change the number in `spr`.", own[1])
end)

judge.goal("It shows a score or a message", function()
  judge.need(code_has("print%s*%(") or play(function() return judge.shown("print")[1] end),
    "The game prints nothing. Tell the player how it is going.")
end)

judge.goal("It makes a sound", function()
  judge.need(code_has("sfx%s*%(") or code_has("music%s*%(") or play(function() return judge.sounds()[1] end),
    "The game is silent. Call `sfx` when something happens.")
end)
