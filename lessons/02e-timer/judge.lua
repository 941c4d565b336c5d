local judge = require("judging")

local function time_after(frames)
  judge.hold("", frames)
  return judge.number_near(64, 58)
end

judge.goal("It loses 1 every second", function()
  local start = time_after(0)
  judge.need(start, "I cannot see the number. Keep its `print` line in `_draw`.")
  for _, seconds in ipairs { 3.5, 1.5 } do
    judge.restart()
    local now = time_after(seconds * 30) or 0
    local wanted = max(start - seconds, 0)
    judge.need(now <= start, "The timer counts up. Take away from `time_left`.")
    judge.need(now < start, "The timer does not go down. Take `1 / 30` from `time_left` in `_update`.")
    judge.need(now >= wanted - 1, "The timer runs too fast. A frame is only `1 / 30` of a second.")
    judge.need(now <= wanted + 1, "The timer runs too slowly. A frame is `1 / 30` of a second.")
  end
end)

judge.goal("It stops at 0", function()
  local last = time_after(flr(min(time_after(0), 120)) * 30 + 45)
  for _ = 1, 3 do
    judge.need(not last or last > -0.1, "The timer goes on down to {1}. Take away only if `time_left > 0`.", last)
    judge.need(not last or last < 0.1, "When the time is up, the timer shows {1}, not 0.", last)
    last = time_after(20)
  end
end)
