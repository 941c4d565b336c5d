-- The sea at night, for the title and the ending, and the words shown over the game.

local scenes = {}
local BOAT = 85
local LETTERS_ACROSS = 28

---@param text string
---@param y number
---@param color integer
function scenes.centred(text, y, color)
  local width = print(text, 0, -20) -- print() returns where the text ends
  print("\6o0ff" .. text, 64 - width / 2, y, color) -- \6o outlines it
end

-- Draws as many letters as are `shown` so far, breaking the lines between words.
---@param text string
---@param shown number
---@param top number
function scenes.speech(text, shown, top)
  rrectfill(3, top, 122, 37, 2, 0)
  rrect(4, top + 1, 120, 35, 2, 13)
  local column, row = 0, 0
  for word in all(split(text, " ", false)) do
    if column + #word > LETTERS_ACROSS then column, row = 0, row + 1 end
    if shown > 0 then column = (print(word .. " ", 8 + column * 4, top + 5 + row * 7, 7) - 8) // 4 end
    shown = shown - #word - 1
  end
  if shown > 0 then print("🅾️", 113, top + 31, time() % 0.6 < 0.4 and 10 or 9) end
end

local function draw_sky()
  cls(0)
  for band, pattern in ipairs { 0xfafa, 0x5a5a, 0x0a0a, 0 } do
    fillp(pattern)
    rectfill(0, 26 + band * 9, 127, 90, 1)
  end
  for i = 1, 36 do pset(i * i * 13 % 128, i * 29 % 70, (time() + i / 5) % 4 < 0.3 and 7 or 13) end
  circfill(17, 55, 7, 15)
  circfill(21, 53, 6, 1)
end

local function draw_beam()
  local reach = cos(time() / 7) * 150
  fillp(0x5a5a.8)
  for step = 0, abs(reach) do
    local x = 103 + step * sgn(reach)
    line(x, 47 - step * 18 / abs(reach), x, 49 + step * 18 / abs(reach), 10)
  end
  fillp()
end

---@param is_lit boolean
local function draw_lighthouse(is_lit)
  ovalfill(78, 86, 140, 112, 0)
  ovalfill(82, 85, 136, 97, 3)
  for y = 54, 89 do
    local half, is_red = 5 + (y - 54) / 9, (y - 54) // 9 % 2 == 1
    line(103 - half, y, 103 + half, y, is_red and 2 or 13)
    line(103 - half, y, 104, y, is_red and 8 or 6)
  end
  rectfill(101, 84, 104, 89, 0)
  rectfill(95, 52, 111, 53, 5)
  rectfill(99, 45, 107, 51, is_lit and 10 or 0)
  rect(99, 44, 107, 52, 5)
  for y = 0, 4 do line(103 - y * 1.5, 40 + y, 103 + y * 1.5, 40 + y, 8) end
  if is_lit then circfill(103, 48, 2 + sin(time()) / 2, 7) end
end

---@param lit_for number? the seconds since the lamp was lit
function scenes.sea(lit_for)
  draw_sky()
  if lit_for then draw_beam() end
  rectfill(0, 84, 127, 127, 1)
  line(0, 84, 127, 84, 13)
  for i = 1, 26 do
    local x, y = (i * 47 + time() * (2 + i % 4)) % 140 - 8, 86 + i * 17 % 41
    line(x, y, x + 2 + (y - 84) / 9, y, i % 3 == 0 and 12 or 13)
  end
  for i = 1, lit_for and 3 or 0 do spr(BOAT, min(lit_for * 6, 90) - i * 21, 76 + i * 2 + sin(time() / 2 + i / 3)) end
  draw_lighthouse(lit_for ~= nil)
end

return scenes
