-- For judges of carts in which things move: finding the chick or the ball, and walking it about.
local judge = require("judging")

---@class Way
---@field name string the button
---@field arrow string for messages, the same in every language
---@field x integer
---@field y integer

local follow = {
  LEFT = { name = "left", arrow = "←", x = -1, y = 0 }, RIGHT = { name = "right", arrow = "→", x = 1, y = 0 },
  UP = { name = "up", arrow = "↑", x = 0, y = -1 }, DOWN = { name = "down", arrow = "↓", x = 0, y = 1 },
}
follow.WAYS = { follow.LEFT, follow.RIGHT, follow.UP, follow.DOWN }

-- Ornaments

-- A sprite that stays put whatever is pressed, such as a chick that counts lives, is an ornament.
local ornaments, moves = {}, {}

---@param drawing Drawing
---@return string
local function place_of(drawing)
  return drawing.sprite .. " " .. drawing.x .. " " .. drawing.y
end

local function find_ornaments()
  local looks, times_seen = { "", "left up", "right down" }, {}
  ornaments, moves = {}, {}
  for look, buttons in ipairs(looks) do
    judge.restart()
    judge.hold(buttons, look * 3)
    for _, drawing in ipairs(judge.drawn("spr sspr")) do
      local seen = times_seen[place_of(drawing)] or { sprite = drawing.sprite, times = 0 }
      seen.times, seen.look = seen.times + (seen.look == look and 0 or 1), look
      times_seen[place_of(drawing)] = seen
    end
  end
  for place, seen in pairs(times_seen) do
    ornaments[place] = seen.times == #looks
    moves[seen.sprite] = moves[seen.sprite] or not ornaments[place]
  end
end

-- Where the chick really is

-- A chick may be drawn bobbing, or gliding to its cell. Walls are then judged by the variables that hold its place.
local place_code

-- The pairs of names in the cart's code that may hold a place, such as "hero.x,hero.y". The starters' come first.
---@return string[]
local function place_names()
  local MOST = 10
  local list, is_listed = { "chick.x,chick.y", "x,y" }, { ["chick."] = true, [""] = true }
  for stem in judge.file("main.lua"):gmatch("%f[%w_.]([%w_.]+)x%f[^%w_]") do
    if not is_listed[stem] and #list < MOST then add(list, stem .. "x," .. stem .. "y") end
    is_listed[stem] = true
  end
  return list
end

---@param code string
---@return {x: number, y: number}?
local function read_place(code)
  local x, y = tostring(judge.value('table.concat({' .. code .. '}, " ")')):match("^(%S+) (%S+)$")
  return tonumber(x or "") and tonumber(y) and { x = x + 0, y = y + 0 } or nil
end

-- Whether the chick's picture comes to rest near this place wherever it walks, and whether it ever strays from it.
---@param code string
---@return boolean follows
---@return boolean? strays
local function compare_with_picture(code)
  local across, down, strays, has_moved
  judge.restart()
  local start = read_place(code)
  if not start then return false end
  local function look_after(buttons, frames)
    judge.hold(buttons, frames)
    local drawn, place = follow.find(judge.HERO), read_place(code)
    if not drawn or not place then return end
    across, down = abs(drawn.x - flr(place.x)), abs(drawn.y - flr(place.y))
    strays, has_moved = strays or across + down > 0, has_moved or judge.apart(place, start) > 0
  end
  for _, buttons in ipairs { "left", "up", "right", "down" } do
    look_after(buttons, 1)
    look_after(buttons, 4)
    look_after("", 11)
    if not across or across > 2 or down > 6 then return false end
  end
  return has_moved, strays
end

local function find_place_code()
  for _, code in ipairs(place_names()) do
    local follows, strays = compare_with_picture(code)
    if follows then return strays and code or nil end
  end
end

-- Says that the cart is a game, which may have a title screen and ornaments.
---@param has_begun? fun(): any by default, whether the arrow keys do anything
function follow.game(has_begun)
  judge.begins_when(function()
    local begun = (has_begun or judge.heeds_arrows)()
    if begun then find_ornaments() end
    place_code = begun and judge.uses_own_map and not has_begun and find_place_code()
    return begun
  end)
end

-- Finding

-- Where a character is, to the pixel. `exact_y` keeps the fraction.
---@param sprite integer
---@param near? {x: number, y: number} chooses among several; otherwise it is the one on top, of full size
---@return Drawing?
function follow.find(sprite, near)
  local places = judge.filter(judge.placed(sprite), function(drawing)
    return not ornaments[place_of(drawing)] or not (moves[sprite] or near)
  end)
  local found = judge.best(places, function(drawing)
    return near and -judge.apart(drawing, near) or min(max(drawing.w, drawing.h), 8)
  end)
  if found then found.exact_y, found.x, found.y = found.y, flr(found.x), flr(found.y) end
  return found
end

local last_hero

-- The chick may pull a face, or have more frames that the learner has painted.
---@return Drawing?
local function other_frame()
  local frame = follow.find(judge.HURT) or last_hero and judge.drawn("spr", function(drawing)
    return judge.apart(drawing, last_hero) <= 24 and not ornaments[place_of(drawing)] and not drawing.erased
      and drawing.sprite > judge.BRICK and judge.painting(drawing.sprite).is_new
  end)[1]
  if frame then frame.exact_y, frame.x, frame.y = frame.exact_y or frame.y, flr(frame.x), flr(frame.y) end
  return frame
end

---@return Drawing
function follow.hero()
  last_hero = follow.find(judge.HERO) or other_frame() or judge.search(judge.HERO)
  if not last_hero then
    for _, wiped in ipairs(judge.drawn("spr sspr", function(drawing) return drawing.sprite == judge.HERO end)) do
      judge.need_seen(wiped)
    end
    judge.fail("I cannot see the chick, which is sprite 1.")
  end
  last_hero.exact_y = last_hero.exact_y or last_hero.y
  local place = place_code and read_place(place_code)
  if place then last_hero.x, last_hero.y, last_hero.exact_y = flr(place.x), flr(place.y), place.y end
  return last_hero
end

-- The slime that walks on the floor.
---@param last? Drawing where it was before
---@return Drawing
function follow.slime(last)
  local slime = follow.find(judge.SLIME, last or { x = 88, y = 112 }) or follow.find(judge.SLIME) or last
  judge.need(slime, "I cannot see the slime, which is sprite 4.")
  return slime
end

-- The circle that the starter draws with this radius, or at the variable of this name.
---@param radius integer
---@param axis "x"|"y"
---@return Drawing
function follow.ball(radius, axis)
  local circles = judge.drawn("circfill circ ovalfill", function(circle) return not circle.erased end)
  local at = #circles > 1 and tonumber(judge.value(axis) or "")
  local ball = judge.best(circles, function(circle)
    return (at and abs(circle["c" .. axis] - at) < 0.1 and 2 or 0) + (circle.w == radius * 2 + 1 and 1 or 0)
      + circle.w / 1000
  end)
  judge.need(ball, "The circle has gone. Keep the `circfill` line in `_draw`.")
  return ball
end

-- Walking

-- Walks the chick across to x and then up or down to y, or as far as it gets.
---@param x number
---@param y number
---@param watch? fun(): any called after each frame; a true result ends the walk
---@return any result
function follow.steer(x, y, watch)
  for _, axis in ipairs { "x", "y" } do
    local target, at, still, result = axis == "x" and x or y, follow.hero()[axis], 0, nil
    local sign = sgn(target - at)
    local way = judge.first(follow.WAYS, function(way) return way[axis] == sign end)
    judge.hold(way.name, at == target and 0 or 300, function()
      result = watch and watch()
      if result then return true end
      local now = follow.hero()[axis]
      at, still = now, now == at and still + 1 or 0
      return (target - now) * sign <= 0 or still > 5
    end)
    if result then return result end
  end
end

-- Presses the arrows in a fixed muddle, to try places that no plan thought of.
---@param turns integer
---@param frames integer for each turn
---@param extras string[] further buttons to choose from
---@param watch fun()
function follow.wander(turns, frames, extras, watch)
  srand(7)
  for _ = 1, turns do
    judge.hold(rnd { "left", "right", "" } .. " " .. rnd { "up", "down", "" } .. " " .. rnd(extras), frames, watch)
    judge.hold("", 1, watch)
  end
end

function follow.need_clear_of_walls()
  local hero = follow.hero()
  judge.need(not boxhit { x = hero.x, y = hero.y }, "The chick gets into the wall at {1},{2}.", hero.x, hero.y)
end

-- Walks the chick one way until it stops. It must end just where the lesson's walls, and the crates,
-- say that it should.
---@param way Way
---@param how? {tap?: boolean, with?: string, crates?: table}
function follow.walk_into(way, how)
  how = how or {}
  local start = follow.hero()
  local goal = { x = start.x, y = start.y, dx = way.x * 200, dy = way.y * 200 }
  local is_crate = type(boxmove(goal, how.crates)) == "table"
  local function gap()
    local hero = follow.hero()
    local left = (goal.x - hero.x) * way.x + (goal.y - hero.y) * way.y
    judge.need(left >= 0 or is_crate, "Going {1}, the chick goes into the wall, or through it.", way.arrow)
    judge.need(left >= 0, "Going {1}, the chick goes into the crate, or through it.", way.arrow)
    judge.need((hero.x - start.x) * way.x + (hero.y - start.y) * way.y > -8,
      "Holding {1} takes the chick the wrong way.", way.arrow)
    return left
  end
  local function watch() gap() end
  local buttons, last = way.name .. " " .. (how.with or ""), nil
  while not last or gap() < last do
    last = gap()
    if how.tap then judge.tap(buttons, watch) end
    judge.hold(how.tap and "" or buttons, how.tap and 2 or 4, watch)
  end
  judge.need(last == 0 or judge.apart(follow.hero(), start) > 0, "The chick does not move when I press {1}.", way.arrow)
  judge.need(last == 0, "Going {1}, the chick stops too soon. Pixels still free: {2}.", way.arrow, last)
end

-- Fails if the chick goes twice as far as its own `dx` or `dy` says.
---@param way Way
function follow.need_one_move(way)
  judge.hold(way.name, 1)
  local before = follow.hero()
  judge.hold(way.name, 1)
  local step = tonumber(judge.value("not _update60 and abs(chick.dx + chick.dy)") or 0) or 0
  judge.need(step < 1 or abs(judge.apart(follow.hero(), before) - step * 2) >= 1,
    "The chick is moved twice in each frame. One `boxmove` should do all the moving.")
end

-- Whether two characters touch, give or take a margin. A negative one asks for a deeper overlap.
---@param a {x: number, y: number}
---@param b {x: number, y: number}
---@param margin number
---@return boolean
function follow.touch(a, b, margin)
  return judge.apart(a, b) < 8 + margin
end

---@param place {x: number, y: number}
---@param sprites Drawing[]
---@return Drawing?
local function sprite_at(place, sprites)
  return judge.first(sprites, function(sprite) return judge.apart(sprite, place) <= 4 end)
end

-- The lesson's own gems, in a list for collect(). Any others are the learner's business.
---@param places {x: number, y: number}[]
---@return {x: number, y: number}[]
function follow.gems(places)
  local gems, drawn = {}, judge.placed(judge.GEM)
  for _, place in ipairs(places) do
    judge.need(sprite_at(place, drawn), "The gem at {1},{2} is missing before the chick has touched it.",
      place.x, place.y)
    add(gems, { x = place.x, y = place.y, near = 0, deep = 0, away = 0 })
  end
  return gems
end

-- Walks by way of these places. Each gem must go when it is touched, and no sooner, and is then taken
-- out of the list.
---@param gems table[] from gems()
---@param route {[1]: number, [2]: number}[]
---@param is_over? fun(): any called after each frame
function follow.collect(gems, route, is_over)
  local hero = follow.hero()
  local function watch()
    local drawn = judge.placed(judge.GEM)
    hero = follow.find(judge.HERO) or hero
    for gem in all(gems) do
      gem.near = follow.touch(hero, gem, 5) and 20 or gem.near - 1
      gem.deep = (gem.deep > 0 or follow.touch(hero, gem, -4)) and gem.deep + 1 or 0
      local is_there = sprite_at(gem, drawn)
      gem.blinks, gem.away = gem.blinks or is_there and gem.away > 0, is_there and 0 or gem.away + 1
      if gem.away > 0 and gem.near > 0 and (gem.deep > 0 or not gem.blinks) and (gem.away == 1 or gem.blinks) then
        del(gems, gem)
      end
      judge.need(gem.away < 16, "A gem went that the chick did not touch. Take away only the one that `boxhit` gives.")
      judge.need(gem.deep < 20, "I walked over a gem, and it is still there. Take it out of `gems` with `del`.")
    end
    return is_over and is_over()
  end
  for _, place in ipairs(route) do
    if follow.steer(place[1], place[2], watch) then return end
  end
  if judge.hold("", 20, watch) or #gems == 0 then return end
  judge.fail("The chick cannot get to the gem at {1},{2}.", gems[1].x, gems[1].y)
end

-- Walks by way of these places, and then waits, until the slime reaches the chick. The chick must be
-- drawn hurt then, and no sooner.
---@param route {[1]: number, [2]: number}[]
---@param frames integer to wait
---@param unhurt fun() fails, for a chick that is touched and stays well
---@return Drawing? hurt
function follow.meet_slime(route, frames, unhurt)
  local hero, slime, deep, near = follow.hero(), follow.slime(), 0, 0
  local function watch()
    local hurt = follow.find(judge.HURT, hero)
    slime = follow.slime(slime)
    near = follow.touch(hero, follow.find(judge.SLIME, hero) or slime, 4) and 10 or near - 1
    if hurt then
      judge.need(near > 0 or follow.touch(hurt, slime, 2), "The chick is hurt though the slime has not touched it.")
      return hurt
    end
    hero = follow.find(judge.HERO) or hero
    deep = follow.touch(hero, slime, -3) and deep + 1 or 0
    if deep > 3 then unhurt() end
  end
  for _, place in ipairs(route) do
    local hurt = follow.steer(place[1], place[2], watch)
    if hurt then return hurt end
  end
  return judge.hold("", frames, watch)
end

-- The chick that was well must have gone from under or beside the hurt one.
---@param hurt Drawing
function follow.need_only_hurt(hurt)
  judge.hold("", 2)
  local well = follow.find(judge.HERO, hurt)
  judge.need(not well or well.shown < 0.5 or not follow.touch(well, hurt, 8),
    "Sprite 2 shows, but so does the yellow chick. Draw the chick itself as sprite 2.")
end

-- Whether any arrow moves the hurt chick. One that tumbles by itself does not count.
---@param get_hurt fun(): Drawing plays from the start until it is hurt
---@return boolean
function follow.hurt_can_walk(get_hurt)
  local idle
  for _, buttons in ipairs { "", "left", "right", "up" } do
    judge.restart()
    local hurt = get_hurt()
    judge.hold(buttons, 5)
    hurt = follow.find(judge.HURT, hurt) or hurt
    idle = idle or hurt
    if judge.apart(idle, hurt) > 0 then return true end
  end
  return false
end

return follow
