-- Sounds, specks and shaking. None of it changes the game.

local effects = { shake = 0 }

local SOUNDS = {
  swing = 0, hit = 1, pop = 2, hurt = 3, spark = 4, spit = 5, pickup = 6, solved = 7, prize = 8,
  splash = 9, flame = 10, scrape = 11, blip = 12, thud = 13, faint = 14, clink = 15,
}
local specks, playing = {}, nil

---@param name string
function effects.sound(name)
  sfx(SOUNDS[name], 3) -- the music has the other three channels
end

---@param pattern integer
function effects.music(pattern)
  if pattern ~= playing then music(pattern, 400) end
  playing = pattern
end

---@param x number
---@param y number
---@param color integer
---@param count integer
function effects.burst(x, y, color, count)
  for _ = 1, count do
    local angle, speed = rnd(), 0.3 + rnd(1.1)
    add(specks, { x = x, y = y, dx = cos(angle) * speed, dy = sin(angle) * speed, color = color, life = 12 + rnd(14) })
  end
end

function effects.clear()
  specks = {}
end

function effects.update()
  effects.shake = max(effects.shake - 1, 0)
  for speck in all(specks) do
    speck.x, speck.y, speck.life = speck.x + speck.dx, speck.y + speck.dy, speck.life - 1
    speck.dx, speck.dy = speck.dx * 0.92, speck.dy * 0.92
    if speck.life <= 0 then del(specks, speck) end
  end
end

function effects.draw()
  for speck in all(specks) do circfill(speck.x, speck.y, speck.life / 16, speck.color) end
end

return effects
