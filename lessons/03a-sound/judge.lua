local judge = require("judging")

local SOUNDS, SOUND_SIZE = 0x3200, 68

local function is_own(sound)
  local bytes, audible, changed = judge.memory(SOUNDS + sound % 64 * SOUND_SIZE, 64), false, false
  for i = 1, 64 do
    changed = changed or bytes:byte(i) ~= peek(SOUNDS + sound % 64 * SOUND_SIZE + i - 1)
    audible = audible or i % 2 == 0 and bytes:byte(i) & 0x0e ~= 0
  end
  return changed and audible
end

local function own_sound()
  for sound = 0, 63 do
    if is_own(sound) then return sound end
  end
end

local function heard(buttons, frames)
  judge.sounds()
  judge.hold(buttons, frames)
  judge.hold("", 2)
  local sounds = judge.sounds()
  return #judge.filter(sounds, is_own), sounds[1]
end

judge.goal("You have made a sound", function()
  judge.need(own_sound(), "Sound 3 is still silent. Make it, and save with Ctrl+S.")
end)

judge.goal("Z plays it, once for each press", function()
  local idle = heard("", 8)
  judge.need(idle < 4, "The sound starts again in every frame. Put `sfx` inside an `if`.")
  for _ = 1, 2 do
    local times, other = heard("o", 8)
    judge.need(other, "Z plays nothing. Use `sfx` when `btnp(4)` is true.")
    judge.need(times > 0, "Z plays sound {1}, but the one that you made is {2}.", other, own_sound())
    judge.need(times < 4, "While Z is down, the sound keeps starting again. Use `btnp`, not `btn`.")
  end
end)
