-- The goals are tried in order, each on a fresh start of the pupil's cart.
-- docs/teaching.md, in Kabe's manual, lists what a judge can do.
local judge = require("judging")

-- The brown boxes that show. Whatever else the pupil draws makes no difference.
---@return Drawing[]
local function brown_boxes()
  return judge.shown("rectfill", function(box) return box.colour == 4 end)
end

judge.goal("There is a brown box", function()
  judge.need(#brown_boxes() > 0, "I see no brown box. Brown is colour 4.")
end)

judge.goal("It is taller than it is wide", function()
  local boxes = brown_boxes()
  local door = judge.first(boxes, function(box) return box.h > box.w end)
  judge.need(door, "The door is {1} pixels wide, and only {2} high.", boxes[1].w, boxes[1].h)
end)
