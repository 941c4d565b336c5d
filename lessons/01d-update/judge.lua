local follow = require("following")
local judge = require("judging")

local function height_after(frames)
  judge.hold("", frames)
  return follow.ball(7, "y").cy
end

judge.goal("The balloon moves", function()
  local start = height_after(0)
  if height_after(10) ~= start then return end
  judge.need(start == 100, "The balloon jumps to {1} and stays. Work out the new `y` from the old one.", start)
  judge.fail("The balloon stays still. Change `y` inside `_update`.")
end)

judge.goal("It floats up, and keeps going", function()
  local start, soon, later = height_after(0), height_after(6), height_after(6)
  judge.need(soon <= start, "The balloon sinks. Up is a smaller y.")
  judge.need(start - soon <= 30, "The balloon is gone in a blink. Take away less.")
  judge.need(later < soon, "The balloon stops. It should rise in every frame.")
  judge.need_seen(follow.ball(7, "y"))
end)
