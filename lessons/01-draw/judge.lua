local judge = require("judging")

local YELLOW = 10

-- The yellow pixels that are joined to this one. They are rubbed out of the judge's copy of the screen.
---@return {x: integer, y: integer, w: integer, h: integer, cy: number, count: integer}
local function take_patch(x, y)
  local left, top, right, bottom, count, waiting = x, y, x, y, 0, { x, y }
  while #waiting > 0 do
    y, x = deli(waiting), deli(waiting)
    if pget(x, y) == YELLOW then
      pset(x, y, 0)
      left, top, right, bottom, count = min(left, x), min(top, y), max(right, x), max(bottom, y), count + 1
      table.move({ x - 1, y, x + 1, y, x, y - 1, x, y + 1 }, 1, 8, #waiting + 1, waiting)
    end
  end
  return { x = left, y = top, w = right - left + 1, h = bottom - top + 1, cy = (top + bottom) / 2, count = count }
end

-- A sun may also be built of lines, dots or sprites.
local function round_patches()
  local patches = {}
  for y = 0, 127, 4 do
    for x = 0, 127, 4 do
      if pget(x, y) == YELLOW then add(patches, take_patch(x, y)) end
    end
  end
  return judge.filter(patches, function(patch)
    local share = patch.count / (patch.w * patch.h)
    return patch.w >= 16 and patch.h >= 16 and share > 0.6 and share < 0.88
  end)
end

local function biggest(list)
  return judge.best(list, function(shape) return shape.w * shape.h end)
end

local function yellow(calls)
  return biggest(judge.drawn(calls, function(shape) return shape.colour == YELLOW end))
end

local function explain_no_sun(at_start)
  local disc, ring, box = yellow("circfill ovalfill"), yellow("circ oval"), yellow("rectfill rect rrectfill")
  judge.need(not ring or disc and disc.w > ring.w,
    "The sun is hollow. `circ` draws a ring, and `circfill` fills it in.")
  judge.need(not box or disc and disc.w > min(box.w, box.h), "The sun is square. `circfill` draws a circle.")
  if disc then
    judge.need(disc.w >= 16 and disc.h >= 16,
      "The sun's radius is only {1}. Make the third number 8 or more.", min(disc.w, disc.h) // 2)
    judge.need_seen(disc)
    judge.need(not judge.shown("circfill", function(over)
      return over.colour ~= YELLOW and over.w < disc.w and abs(over.cx - disc.cx) + abs(over.cy - disc.cy) < 4
    end)[1], "The sun is hollow, because another circle covers its middle.")
    judge.fail("Too little of the sun shows. Move it into the open sky.")
  end
  judge.need(not at_start, "The sun is drawn only once, and then wiped. Put its line before the `end` of `_draw`.")
  local other = biggest(judge.drawn("circfill circ", function(shape) return shape.colour ~= 11 or shape.cx ~= 30 end))
  judge.need(other, "There is no sun yet. Add a `circfill` line, and save.")
  judge.need(other.colour ~= 11 or other.w ~= 21,
    "The new circle has no colour of its own. The fourth number is the colour, and yellow is 10.")
  judge.fail("The new circle has colour {1}. The fourth number is the colour, and yellow is 10.", other.colour)
end

local function sun()
  local at_start = yellow("circfill")
  judge.hold("", 3)
  local suns = judge.shown("circfill ovalfill", function(disc)
    return disc.colour == YELLOW and disc.w >= 16 and disc.h >= 16 and disc.shown * disc.w * disc.h >= 130
  end)
  if #suns == 0 then suns = round_patches() end
  return judge.best(suns, function(disc) return -disc.cy end) or explain_no_sun(at_start)
end

judge.goal("A yellow disc, of radius 8 or more", sun)

judge.goal("It is high in the sky", function()
  local y = sun().cy
  judge.need(y < 56, "The sun is too low, at y = {1}. A smaller y is higher up.", y)
end)
