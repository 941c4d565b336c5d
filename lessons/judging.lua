-- What each lesson's judge.lua is written with. docs/teaching.md lists it.
--
-- A judge is a cart in a console of its own, with the lesson's original map and sprites. It presses
-- the buttons of the learner's cart, and learns what that drew. The learner's screen is copied to its
-- own, so pget() reads it. Each printh() is a request to engine/course/judge.c, which replies in memory.

local judge = {
  HERO = 1, HURT = 2, GEM = 3, SLIME = 4, FLOWER = 5, CUP = 6, BALL = 7, CRATE = 8, BRICK = 9, WALL = 16,
  SHAPES = "circfill ovalfill rectfill rrectfill circ oval rect rrect spr sspr",
  uses_own_map = false, -- If true, the cart is played on the lesson's map, whatever the learner has painted.
}

local REPLY, MAP = 0x8000, 0x2000
local BUTTONS = { left = 1, right = 2, up = 4, down = 8, o = 16, x = 32 }

---@class Drawing
---@field call string such as "circfill"
---@field x number the left of its box, before the camera moves it
---@field y number
---@field w integer
---@field h integer
---@field cx number its middle
---@field cy number
---@field colour integer? of a shape or a text
---@field sprite integer?
---@field flipped boolean from left to right
---@field upside_down boolean
---@field text string what print() wrote
---@field shown number the share of it that is in the finished picture, from 0 to 1
---@field erased boolean a cls() came after it

---@param request string
---@return string reply
local function ask(request)
  printh(request)
  local size, parts = peek(REPLY) + peek(REPLY + 1) * 256, {}
  for at = 0, size - 1, 2048 do parts[#parts + 1] = string.char(peek(REPLY + 2 + at, min(2048, size - at))) end
  return table.concat(parts)
end

-- Lists

---@generic T
---@param list T[]
---@param test? fun(item: T): any
---@return T[]
function judge.filter(list, test)
  local kept = {}
  for _, item in ipairs(list) do
    if not test or test(item) then kept[#kept + 1] = item end
  end
  return kept
end

---@generic T
---@param list T[]
---@param test fun(item: T): any
---@return T?
function judge.first(list, test)
  return judge.filter(list, test)[1]
end

-- The item with the highest score. Of equals it gives the last, which is drawn on top.
---@generic T
---@param list T[]
---@param score fun(item: T): number
---@return T?
function judge.best(list, score)
  local best, most
  for _, item in ipairs(list) do
    local points = score(item)
    if not most or points >= most then best, most = item, points end
  end
  return best
end

-- The larger of the distances across and down.
---@param a {x: number, y: number}
---@param b {x: number, y: number}
---@return number
function judge.apart(a, b)
  return max(abs(a.x - b.x), abs(a.y - b.y))
end

-- Verdicts

-- Ends the judging, and tells the learner why.
---@param problem string a whole sentence, in which {1}, {2} and so on stand for the further arguments
function judge.fail(problem, ...)
  local fields = { problem }
  for i = 1, select("#", ...) do
    local value = select(i, ...)
    fields[i + 1] = type(value) == "number" and ("%.4g"):format(value + 0.0) or tostring(value)
  end
  printh("off " .. table.concat(fields, "\31"))
  while true do flip() end
end

-- Fails unless the condition holds.
---@param condition any
---@param problem string
function judge.need(condition, problem, ...)
  if not condition then judge.fail(problem, ...) end
end

-- Playing

---@param buttons string such as "left o". Z is "o", and X is "x".
---@param frames integer thirtieths of a second
---@param watch? fun(frame: integer): any called after each frame; a true result ends the wait
---@return any result the last from `watch`
function judge.hold(buttons, frames, watch)
  local bits = 0
  for name in buttons:gmatch("%a+") do bits = bits | assert(BUTTONS[name], "there is no button " .. name) end
  local request = "step " .. bits
  for frame = 1, frames do
    printh(request)
    if peek(REPLY) == 0 then flip() end -- The judging is over, or the window needs a turn.
    local result = watch and watch(frame)
    if result then return result end
  end
end

---@param button string
---@param watch? fun(): any
function judge.tap(button, watch)
  judge.hold(button, 1, watch)
  judge.hold("", 1, watch)
end

-- The ways past a title screen, as buttons and frames. The first is for a cart that has none.
local OPENINGS = { {}, { "o", 1 }, { "x", 1 }, { "o", 100 }, { "", 160 } }
local opening = OPENINGS[1]

-- Does what got past the cart's title screen, if it has one.
function judge.pass_title()
  if not opening[1] then return end
  judge.hold(opening[1], 1)
  judge.hold("", opening[2])
end

-- Starts the learner's cart again, and plays its first frame.
---@param seed? integer for its random numbers
function judge.restart(seed)
  if ask("restart " .. (seed or 1)) == "" then flip() end
  if judge.uses_own_map then printh("lend map") end
  judge.hold("", 1)
  judge.pass_title()
end

-- Looking

---@param request string
---@return Drawing[]
local function drawings(request)
  local list = {}
  for call, x, y, w, h, number, shown, flips, erased, text in
    ask(request):gmatch("(%a+) (%S+) (%S+) (%S+) (%S+) (%S+) (%S+) (%d) (%d) ([^\n]*)\n") do
    x, y, w, h = x + 0, y + 0, w + 0, h + 0
    list[#list + 1] = {
      call = call, x = x, y = y, w = w, h = h, cx = x + (w - 1) / 2, cy = y + (h - 1) / 2, text = text,
      [(call == "spr" or call == "sspr") and "sprite" or "colour"] = number + 0,
      shown = shown + 0, flipped = flips % 2 == 1, upside_down = flips + 0 >= 2, erased = erased == "1",
    }
  end
  return list
end

-- What these calls drew in the last frame, in order, whether or not it can be seen.
---@param calls string such as "circ circfill"
---@param test? fun(drawing: Drawing): any
---@return Drawing[]
function judge.drawn(calls, test)
  return judge.filter(drawings("drawn  " .. calls .. " "), test)
end

-- The same, but only what can be seen.
---@param calls string
---@param test? fun(drawing: Drawing): any
---@return Drawing[]
function judge.shown(calls, test)
  return judge.drawn(calls, function(drawing) return drawing.shown >= 0.2 and (not test or test(drawing)) end)
end

-- Where a sprite was drawn, at any size or as a cell of the map, whether or not it can be seen.
---@param sprite integer
---@return Drawing[]
function judge.placed(sprite)
  return judge.filter(drawings("sprite " .. sprite), function(drawing) return not drawing.erased end)
end

-- The same, but only where it can be seen.
---@param sprite integer
---@return Drawing[]
function judge.all(sprite)
  return judge.filter(judge.placed(sprite), function(drawing) return drawing.shown >= 0.3 end)
end

-- Looks for a sprite's pixels on the whole screen, which finds it however it was drawn.
---@param sprite integer
---@return Drawing?
function judge.search(sprite)
  return drawings("search " .. sprite)[1]
end

-- Fails, with the cause, if this drawing cannot be seen.
---@param drawing Drawing
function judge.need_seen(drawing)
  judge.need(not drawing.erased, "`cls` wipes your drawing away. Draw after it, inside `_draw`.")
  judge.need(drawing.x < 128 and drawing.y < 128 and drawing.x + drawing.w > 0 and drawing.y + drawing.h > 0,
    "Your drawing is off the screen. x and y go from 0 to 127.")
  judge.need(drawing.shown >= 0.2, "Your drawing is hidden by a later one, or has the colour of what is behind it.")
end

-- The number in the text that is nearest to a place.
---@param x number
---@param y number
---@return number?
function judge.number_near(x, y)
  local texts = judge.shown("print", function(text) return text.text:find("%d") end)
  local nearest = judge.best(texts, function(text) return -abs(text.cx - x) / 4 - abs(text.y - y) end)
  return nearest and tonumber(nearest.text:match("%-?%d+%.?%d*"))
end

-- The text that has this number in it.
---@param number number
---@return Drawing?
function judge.shows(number)
  return judge.shown("print", function(text)
    for digits in text.text:gmatch("%-?%d+%.?%d*") do
      if tonumber(digits) == number then return true end
    end
  end)[1]
end

-- Text that is the same for the same picture.
---@return string
function judge.picture()
  return ask("picture")
end

-- The numbers given to sfx() since this was last asked, or since the start.
---@return integer[]
function judge.sounds()
  local list = {}
  for number in ask("sounds"):gmatch("sfx (%d+)") do list[#list + 1] = number + 0 end
  return list
end

-- Inside the cart

-- Runs Lua among the cart's variables.
---@param code string
---@return boolean succeeded
function judge.run(code)
  return ask("eval " .. code):sub(1, 1) == "="
end

-- A number or true is given as it is, and any other value as text. False, nil and an error give nil.
---@param expression string
---@return number|string|true|nil
function judge.value(expression)
  local text = ask("eval " .. expression):match("^=(.+)")
  if not text or text == "nil" or text == "false" then return nil end
  return tonumber(text) or text == "true" or text:match('^"(.*)"$') or text
end

-- Bytes of the cart's memory.
---@param address integer
---@param size integer
---@return string
function judge.memory(address, size)
  return ask("peek " .. address .. " " .. size)
end

-- What mget() would give in the cart.
---@param column integer
---@param row integer
---@return integer
function judge.cell(column, row)
  return judge.memory(MAP + row * 128 + column, 1):byte() or 0
end

-- How many pixels and colours a sprite has, and whether the learner has changed it.
---@param sprite integer
---@return {pixels: integer, colours: integer, is_new: boolean}
function judge.painting(sprite)
  local painting, seen = { pixels = 0, colours = 0, is_new = false }, {}
  local left, top = sprite % 16 * 8, sprite // 16 % 16 * 8
  local bytes = judge.memory(top * 64 + left // 2, 7 * 64 + 4)
  for i = 0, 63 do
    local x, y = i % 8, i // 8
    local colour = bytes:byte(y * 64 + x // 2 + 1) >> x % 2 * 4 & 15
    painting.is_new = painting.is_new or colour ~= sget(left + x, top + y)
    if colour > 0 then
      painting.pixels, painting.colours = painting.pixels + 1, painting.colours + (seen[colour] and 0 or 1)
      seen[colour] = true
    end
  end
  return painting
end

-- The start of a file in the cart's folder, or "". The name "*" gives the folder's names, one a line.
---@param name string
---@return string
function judge.file(name)
  return ask("file " .. name)
end

-- Goals

local goals, has_begun = {}, nil

-- Lets the cart have a title screen, which the judge gets past with Z, with X or by waiting.
---@param test fun(): any whether the game itself is running; it may play and restart the cart
function judge.begins_when(test)
  has_begun = test
end

-- Whether the arrow keys change the picture.
---@return boolean
function judge.heeds_arrows()
  local pictures = {}
  for _, buttons in ipairs { "", "left up", "right down" } do
    judge.restart()
    judge.hold(buttons, 4)
    pictures[#pictures + 1] = judge.picture()
    if pictures[#pictures] ~= pictures[1] then return true end
  end
  return false
end

local function find_opening()
  for _, way in ipairs(OPENINGS) do
    opening = way
    judge.restart()
    if has_begun() then return end
  end
  opening = OPENINGS[1]
end

-- Goals are tried in order, each from a fresh start. One is met if its function returns.
---@param title string
---@param try fun()
function judge.goal(title, try)
  printh("goal " .. title)
  goals[#goals + 1] = try
end

function _init()
  flip()
  if has_begun then find_opening() end
  for _, try in ipairs(goals) do
    judge.restart()
    try()
    printh("met")
  end
end

return judge
