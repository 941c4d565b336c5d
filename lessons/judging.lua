-- What each lesson's judge.lua is written with.
--
-- A judge is a cart in a console of its own. It has the lesson's original map and sprites, and it
-- sees the learner's cart only as a player does: it presses buttons, and looks at the screen, which
-- is copied to its own. So any code that behaves rightly passes. Each printh() is a request to
-- engine/course/judge.c, which answers at once in memory.

local judge = {
  HERO = 1, HURT = 2, GEM = 3, SLIME = 4, FLOWER = 5, CUP = 6, BALL = 7, CRATE = 8, BRICK = 9, WALL = 16,
  WAYS = {
    { name = "left", x = -1, y = 0 }, { name = "right", x = 1, y = 0 },
    { name = "up", x = 0, y = -1 }, { name = "down", x = 0, y = 1 },
  },
}

local ANSWER, LEARNERS_MAP = 0x8000, 0xc000
local BUTTONS = { left = 1, right = 2, up = 4, down = 8, o = 16, x = 32 }
local FRAMES_AT_ONCE = 40 -- then the window gets a turn
local frames_played = 0

---@class Sighting
---@field x integer
---@field y integer
---@field flipped boolean

-- Ends the judging, and tells the learner why, unless the condition holds.
---@param condition any
---@param problem string a format for the further arguments
function judge.need(condition, problem, ...)
  if not condition then
    printh("off " .. problem:format(...))
    while true do flip() end
  end
end

---@param buttons string such as "left o"
---@param frames integer
---@param watch? fun(): any called after each frame; a true result ends the wait
---@return any result the last from `watch`
function judge.hold(buttons, frames, watch)
  local bits = 0
  for name in buttons:gmatch("%a+") do bits = bits | BUTTONS[name] end
  for _ = 1, frames do
    printh("step " .. bits)
    frames_played = frames_played + 1
    if peek(ANSWER) == 0 or frames_played % FRAMES_AT_ONCE == 0 then flip() end
    local result = watch and watch()
    if result then return result end
  end
end

---@param button string
---@param watch? fun(): any
function judge.tap(button, watch)
  judge.hold(button, 1, watch)
  judge.hold("", 1, watch)
end

-- Starts the learner's cart again, and plays its first frame.
function judge.restart()
  printh("restart")
  if peek(ANSWER) == 0 then flip() end
  judge.hold("", 1)
end

---@param request string
---@return Sighting[]
local function sightings(request)
  printh(request)
  local list = {}
  for i = 1, peek(ANSWER) do
    local x, y, flipped = peek(ANSWER + i * 3 - 2, 3)
    list[i] = { x = x, y = y, flipped = flipped == 1 }
  end
  return list
end

-- Every place where the whole of a sprite shows.
---@param sprite integer
---@return Sighting[]
function judge.all(sprite)
  return sightings("all " .. sprite)
end

-- Where a sprite is, though a little of it may be hidden.
---@param sprite integer
---@return Sighting?
function judge.find(sprite)
  return sightings("best " .. sprite)[1]
end

---@param sprite integer
---@param name string
---@return Sighting
function judge.see(sprite, name)
  local place = judge.find(sprite)
  judge.need(place, "I cannot see %s (sprite %d) on the screen.", name, sprite)
  return place
end

---@return Sighting
function judge.hero()
  return judge.see(judge.HERO, "the chick")
end

-- The bounds and the number of the pixels in a colour, or nil.
---@param color integer
---@return {x: integer, y: integer, w: integer, h: integer, count: integer}?
function judge.patch(color)
  local left, top, right, bottom, count = 128, 128, -1, -1, 0
  for y = 0, 127 do
    for x = 0, 127 do
      if pget(x, y) == color then
        left, top, right, bottom, count = min(left, x), min(top, y), max(right, x), max(bottom, y), count + 1
      end
    end
  end
  return count > 0 and { x = left, y = top, w = right - left + 1, h = bottom - top + 1, count = count } or nil
end

-- For lessons whose goals are places in the map.
function judge.need_original_map()
  for y = 0, 15 do
    for x = 0, 31 do
      judge.need(peek(LEARNERS_MAP + y * 128 + x) == mget(x, y),
        "This lesson needs its own map, but cell %d,%d has changed. Delete map.csv, then start `kabe learn` again.",
        x, y)
    end
  end
end

-- Walks the chick one way until it stops. It must end just where the judge's own walls, and the
-- solids, say that it should.
---@param way {name: string, x: integer, y: integer}
---@param how {tap?: boolean, with?: string, solids?: table, what?: string}
function judge.walk_into(way, how)
  local what, start = how.what or "the wall", judge.hero()
  local goal = { x = start.x, y = start.y, dx = way.x * 200, dy = way.y * 200 }
  boxmove(goal, how.solids)
  local function gap()
    local hero = judge.find(judge.HERO)
    judge.need(hero, "Going %s, the chick leaves the screen.", way.name)
    local left = (goal.x - hero.x) * way.x + (goal.y - hero.y) * way.y
    judge.need(left >= 0, "Going %s, the chick goes %s %s.", way.name, left > -12 and "into" or "through", what)
    return left
  end
  local function watch() gap() end
  local buttons, last = way.name .. " " .. (how.with or ""), nil
  while gap() ~= last do
    last = gap()
    if how.tap then judge.tap(buttons, watch) end
    judge.hold(how.tap and "" or buttons, 4, watch)
  end
  local hero = judge.hero()
  judge.need(last == 0 or hero.x ~= start.x or hero.y ~= start.y, "The chick does not move %s.", way.name)
  judge.need(last == 0, "Going %s, the chick stops %d pixel%s short of %s.", way.name, last,
    last == 1 and "" or "s", what)
end

---@class Lesson
---@field title string
---@field task string `Code` goes in backticks, or on a line that starts with two spaces.
---@field hints string[] from a nudge to nearly the answer
---@field after string shown once it passes
---@field goals {[1]: string, [2]: fun()}[] each is played from a fresh start

---@param lesson Lesson
function judge.lesson(lesson)
  for _, part in ipairs { "title", "task", "after" } do printh(part .. " " .. lesson[part]) end
  for _, hint in ipairs(lesson.hints) do printh("hint " .. hint) end
  for _, goal in ipairs(lesson.goals) do printh("goal " .. goal[1]) end
  flip()
  for _, goal in ipairs(lesson.goals) do
    judge.restart()
    goal[2]()
    printh("met")
  end
end

return judge
