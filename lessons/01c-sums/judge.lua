local judge = require("judging")

---@param side integer -1 for left, 1 for right
---@return integer? x the place of the snowman at which that eye is missing
local function loses_eye(side)
  for _, x in ipairs { 25, 64, 100 } do
    judge.run("x = " .. x)
    judge.hold("", 1)
    local eyes = judge.shown(judge.SHAPES, function(eye)
      local across = (eye.cx - x) * side
      return eye.w <= 7 and across >= 1.5 and across <= 6 and abs(eye.cy - 50) <= 6
    end)
    if #eyes == 0 then return x end
  end
end

judge.goal("The left eye follows", function()
  local x = loses_eye(-1)
  judge.need(not x, "With `x` at {1}, there is no eye just left of it. Left needs `-`.", x)
end)

judge.goal("The right eye follows", function()
  local x = loses_eye(1)
  judge.need(not x, "With `x` at {1}, there is no eye just right of it. Right needs `+`.", x)
end)
