local follow = require("following")
local judge = require("judging")

judge.begins_when(judge.heeds_arrows)

local CALLS = judge.SHAPES .. " line pset print"

-- The shapes at the end of some moves. Each has its buttons, its frames, and perhaps frames of rest.
-- A shape ranks higher as the ball if it is drawn at the variables x and y.
local function play(...)
  judge.restart()
  for _, move in ipairs { ... } do
    judge.hold(move[1], move[2])
    judge.hold("", move[3] or 0)
  end
  local shapes = judge.drawn(CALLS, function(shape) return not shape.erased end)
  local place = #shapes > 1 and { x = judge.value("x + 0") or -99, y = judge.value("y + 0") or -99 }
  for _, shape in ipairs(shapes) do
    local is_at_place = place and min(judge.apart(shape, place), judge.apart({ x = shape.cx, y = shape.cy }, place)) < 1
    shape.rank = is_at_place and 2000 or 0
  end
  return shapes
end

-- Each of the others cancels one shape that is just like it.
local function only_in(shapes, others)
  local function key(shape) return table.concat({ shape.call, shape.x, shape.y, shape.w }, " ") end
  local spare = {}
  for _, other in ipairs(others) do spare[key(other)] = (spare[key(other)] or 0) + 1 end
  return judge.filter(shapes, function(shape)
    spare[key(shape)] = (spare[key(shape)] or 0) - 1
    return spare[key(shape)] < 0
  end)
end

-- The ball is whatever the keys move, in any shape or colour. All else is the same in both runs.
---@param before table a move that both runs start with
---@return number x, number y how far these buttons take it, compared with holding none
local function effect(before, buttons, frames, rest)
  local idle = play(before, { "", frames + (rest or 0) })
  local held = play(before, { buttons, frames, rest })
  local from = judge.best(only_in(idle, held), function(shape)
    return shape.rank + (shape.call == "circfill" and 1000 or 0) + min(shape.w, shape.h)
  end)
  local to = from and judge.best(only_in(held, idle), function(shape)
    return shape.rank + (shape.call == from.call and 3000 or 0) - abs(shape.w - from.w)
  end)
  if not to then return 0, 0 end
  return to.cx - from.cx, to.cy - from.cy
end

local AT_START = { "", 0 }

local function along(way, before, frames, rest)
  local x, y = effect(before, way.name, frames, rest)
  return x * way.x + y * way.y, x * way.y + y * way.x
end

local function goes(way, before)
  local far, aside = along(way, before, 2)
  judge.need(far ~= 0 or aside ~= 0, "Holding {1} does nothing.", way.arrow)
  judge.need(abs(aside) < 1, "Holding {1} moves the ball sideways. `x` is across, and `y` is down.", way.arrow)
  judge.need(far > 0, "Holding {1} moves the ball the opposite way. Swap `+` and `-`.", way.arrow)
  local farther = along(way, before, 4)
  judge.need(farther > far or far > 40 or along(way, { way.name, 1, 1 }, 1) <= 0,
    "Holding {1} takes one step, and stops. `btn` stays true while it is held.", way.arrow)
  judge.need(farther > far and far <= 40,
    "With {1}, the ball jumps. Add a little to where it is, or take a little away.", way.arrow)
  judge.need(along(way, before, 4, 6) >= farther / 2, "The ball springs back when I let go of {1}.", way.arrow)
end

judge.goal("Left and right", function()
  judge.need(#judge.shown(CALLS) > 0, "I cannot see the ball.")
  goes(follow.LEFT, AT_START)
  goes(follow.RIGHT, AT_START)
end)

judge.goal("Up and down", function()
  goes(follow.UP, AT_START)
  goes(follow.DOWN, AT_START)
end)

judge.goal("Two keys go diagonally", function()
  for _, across in ipairs { follow.LEFT, follow.RIGHT } do
    for _, down in ipairs { follow.UP, follow.DOWN } do
      local x, y = effect(AT_START, across.name .. " " .. down.name, 4)
      judge.need(x * across.x > 0 and y * down.y > 0,
        "{1} and {2} together do not go diagonally. Give each its own `if`.", across.arrow, down.arrow)
    end
  end
end)

judge.goal("It stays where you leave it", function()
  local ball = judge.best(only_in(play { "", 3 }, play { "left up", 3 }),
    function(shape) return shape.rank + shape.w end)
  judge.need(not ball or judge.first(play { "", 20 }, function(shape)
    return shape.call == ball.call and abs(shape.cx - ball.cx) <= 3 and abs(shape.cy - ball.cy) <= 3
  end), "The ball moves when no key is held. Every move belongs inside an `if`.")
  for _, way in ipairs(follow.WAYS) do
    local far, aside = along(way, { way.x == 0 and "left" or "up", 6 }, 1)
    local usual = along(way, AT_START, 1)
    judge.need(abs(far - usual) <= 3 and abs(aside) <= 3,
      "From another place, {1} makes the ball jump. Is `x` or `y` on both sides of the `=`?", way.arrow)
  end
end)
