local judge = require("judging")

judge.goal("There is a variable x", function()
  judge.need(judge.value("x") or not judge.value("X"),
    "Your variable is a capital `X`. To Lua, that is not the same as `x`.")
  judge.need(judge.value("x"), "There is no variable `x` yet. Make it at the top, like `x = 90`.")
  judge.need(type(judge.value("x + 0")) == "number", "`x` must be a number, with no quotes.")
end)

judge.goal("It moves the whole snowman", function()
  for _, x in ipairs { 47, 85 } do
    judge.run("x = " .. x)
    judge.hold("", 1)
    judge.need(abs((judge.value("x") or 0) - x) < 5,
      "`x` is set again in every picture. Make it at the top, outside `_draw`.")
    local balls = judge.shown("circfill ovalfill", function(ball) return ball.w > 9 and abs(ball.cx - x) < 5 end)
    judge.need(#balls > 0, "I changed `x`, and the snowman did not go there. Write `x` first in each `circfill`.")
    judge.need(#balls >= 3, "I changed `x`, and only {1} of the 3 snowballs went there.", #balls)
  end
end)
