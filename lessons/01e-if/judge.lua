local follow = require("following")
local judge = require("judging")

local function cross()
  local last, farthest = follow.ball(6, "x").cx, 0
  local x = judge.hold("", 400, function()
    local x = follow.ball(6, "x").cx
    judge.need(x < 200, "The ball rolls away for ever. Test whether `x > 127`.")
    farthest = max(farthest, last)
    if x < last then return x end
    last = x
  end)
  judge.need(farthest >= 110, "The ball only gets to x = {1}. Bring it back only if it is past the edge.", farthest)
  judge.need(x, "The ball stops at the right edge. Put it back at the left.")
  judge.need(x <= 20, "The ball comes back at x = {1}. The left edge is 0.", x)
end

judge.goal("It crosses, and comes back", cross)

judge.goal("It does so every time", function()
  cross()
  cross()
end)
