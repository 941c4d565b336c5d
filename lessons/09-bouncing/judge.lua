local follow = require("following")
local judge = require("judging")

judge.uses_own_map = true

-- Sprite 7, or else any small circle.
local function balls()
  local sprites = judge.placed(judge.BALL)
  return #sprites > 0 and sprites or judge.shown("circfill", function(disc) return disc.w >= 5 and disc.w <= 11 end)
end

follow.game(function()
  local start = balls()
  judge.hold("", 3)
  return judge.first(balls(), function(ball)
    return start[1] and not judge.first(start, function(old) return judge.apart(old, ball) == 0 end)
  end)
end)

-- Of several balls, it keeps to the one that it began with.
local function ball(near)
  local found = follow.find(judge.BALL, near) or follow.find(judge.BALL)
    or judge.best(balls(), function(disc) return -judge.apart(disc, near or { x = 40, y = 96 }) end)
    or judge.search(judge.BALL)
  judge.need(found, "I cannot see the ball, which is sprite 7.")
  return found
end

local function rows()
  local list = {}
  for row = 0, 15 do list[row] = judge.memory(0x2000 + row * 128, 16) end
  return list
end

-- The most that the ball moves in a frame, across and down.
local function speed(frames)
  local last, across, down = ball(), 0, 0
  judge.hold("", frames, function()
    local now = ball(last)
    judge.need(now.x > 0 and now.y > 0 and now.x < 120 and now.y < 120,
      "The ball gets out of the room. Only bricks should break, so test `tile == 9`.")
    across, down, last = max(across, abs(now.cx - last.cx)), max(down, abs(now.cy - last.cy)), now
  end)
  return across, down
end

judge.goal("The ball keeps bouncing", function()
  local first = max(speed(10))
  speed(140)
  local across, down = speed(25)
  judge.need(across > 0 and down > 0, "The ball stops at the walls. Give its table `bounce = 1`.")
  judge.need(max(across, down) >= min(first * 0.7, 8), "The ball gets slower. `bounce = 1` keeps all its speed.")
end)

---@return integer broken
local function check_changes(before, now, reach)
  local broken = 0
  for row = 0, 15 do
    for column = 0, before[row] == now[row] and -1 or 15 do
      local was, is, cell = before[row]:byte(column + 1), now[row]:byte(column + 1), { x = column * 8, y = row * 8 }
      judge.need(was ~= judge.WALL or is == was,
        "The ball breaks the walls too. Only bricks should break, so test `tile == 9`.")
      if was == judge.BRICK and is ~= was then
        judge.need(not fget(is, 0), "The brick turns into sprite {1}. An empty cell holds 0.", is)
        judge.need(judge.first(balls(), function(any) return follow.touch(any, cell, reach) end),
          "A brick breaks that the ball did not hit. `mset` takes the column first, then the row.")
        broken = broken + 1
      end
    end
  end
  return broken
end

-- Away from the room's walls, only a brick can turn the ball.
local function turns_at_brick(a, b, c)
  local turns = (b.x - a.x) * (c.x - b.x) < 0 or (b.y - a.y) * (c.y - b.y) < 0
  return turns and b.x > 14 and b.x < 106 and b.y > 14 and b.y < 56
end

judge.goal("Bricks break, and walls do not", function()
  local fastest, broken, unbroken, last_break = max(speed(6)), 0, 0, -9
  judge.restart()
  local cells, path = rows(), { ball() }
  judge.need(#judge.all(judge.BRICK) >= 28 or fastest > 30, "Bricks are missing before the ball has reached them.")
  judge.hold("", 330, function(frame)
    local now, seen = add(path, ball(path[frame])), rows()
    fastest = max(fastest, judge.apart(now, path[frame]))
    local count = check_changes(cells, seen, fastest > 8 and 128 or fastest + 3)
    cells, broken, last_break = seen, broken + count, count > 0 and frame or last_break
    local has_turned = frame > 3 and turns_at_brick(table.unpack(path, frame - 2, frame))
    if has_turned and fastest <= 6 and frame - last_break > 4 then
      unbroken = unbroken + 1
    end
  end)
  judge.need(broken > 0, "The ball hits the bricks, but they stay. In `hit`, call `mset(column, row, 0)`.")
  judge.need(broken >= 3 and unbroken <= 1,
    "Some bricks stay when the ball hits them. Every hit should empty `column, row`.")
end)
