local follow = require("following")
local judge = require("judging")

judge.uses_own_map = true
follow.game()

local function stands()
  local hero = follow.hero()
  judge.need(not boxhit { x = hero.x, y = hero.y },
    "The chick sinks into a wall. Change `chick.dy`, and let `boxmove` change `chick.y`.")
  return boxhit { x = hero.x, y = hero.y + 1 }
end

local function need_own_speed()
  judge.need(not judge.value("dy ~= nil and dy ~= 0"),
    "You change `dy`, which is another variable. The chick's speed is `chick.dy`.")
end

---@return number[] heights in each frame on the way down
local function land()
  local heights = { follow.hero().exact_y }
  local landed = judge.hold("", 150, function()
    add(heights, follow.hero().exact_y)
    return stands()
  end)
  if not landed then need_own_speed() end
  judge.need(heights[#heights] >= heights[1], "The chick falls upwards. Down is a bigger y, so add to `chick.dy`.")
  judge.need(landed or heights[#heights] > heights[1], "The chick does not fall. Add to `chick.dy` in every frame.")
  judge.need(landed, "The chick falls too slowly, or never reaches the floor.")
  judge.hold("", 3)
  judge.need(not judge.hold("", 8, function() return not stands() end),
    "The chick jumps when I press nothing. Join the two tests with `and`.")
  return heights
end

-- Z is held at first, as some carts jump higher for a longer press.
---@param presses? fun(frame: integer): string the buttons for the rest of the jump
---@return number[] heights above the ground, in each frame
local function jump(presses)
  local ground, heights = follow.hero().exact_y, { 0 }
  for frame = 1, 150 do
    judge.hold(frame <= 8 and "o" or presses and presses(frame) or "", 1)
    add(heights, ground - follow.hero().exact_y)
    if stands() and frame > 3 then break end
  end
  return heights
end

local function top_of(heights)
  return math.max(table.unpack(heights))
end

judge.goal("It falls faster and faster", function()
  local heights = land()
  local last = #heights - 1
  judge.need(last >= 6, "The chick falls too fast to see. Use less gravity.")
  judge.need(heights[last] - heights[last - 2] > heights[3] - heights[1] + 0.5,
    "The chick falls at one steady speed. Add to `chick.dy`, instead of setting it.")
end)

judge.goal("Z jumps two cells high or more", function()
  land()
  local heights = jump()
  local top = top_of(heights)
  if top == 0 then need_own_speed() end
  judge.need(top > 0, "Z does not make the chick jump. Set `chick.dy` below 0, such as to -4.")
  judge.need(top >= 16, "The jump is {1} pixels high, and the step on the right is 16.", flr(top))
  judge.need(heights[2] < top * 0.7, "The chick pops up all at once. Set `chick.dy`, not `chick.y`.")
  judge.need(stands(), "The chick jumps, and does not come down.")
  judge.hold("", 3)
  judge.need(top_of(jump()) > 0, "The chick jumps only once.")
  judge.hold("right", 12)
  judge.hold("right o", 8)
  judge.hold("right", 150, stands)
  judge.hold("", 3)
  judge.need(top_of(jump()) > 0, "The chick cannot jump from the step. `chick.hitd` is true on any floor.")
end)

judge.goal("There is no jumping in the air", function()
  for phase = 0, 1 do
    judge.restart()
    land()
    local heights = jump(function(frame) return frame % 2 == phase and "o" or "" end)
    for i = 6, #heights - 1 do
      local before, now = heights[i - 1] - heights[i - 2], heights[i] - heights[i - 1]
      judge.need(now <= 0 or now <= before + 1.1 or heights[i - 1] < 5,
        "Pressing Z in the air jumps again. Jump only if `chick.hitd` is true.")
    end
    judge.need(top_of(heights) < 100 or heights[12] - heights[11] < heights[3] - heights[2],
      "Pressing Z in the air jumps again. Jump only if `chick.hitd` is true.")
  end
  judge.restart()
  judge.hold("", 5)
  local falling = follow.hero().y
  judge.hold("o", 3)
  judge.need(follow.hero().y >= falling, "Pressing Z in the air jumps again. Jump only if `chick.hitd` is true.")
end)
