local judge = require("judging")

local function score_text()
  local text
  for _, presses in ipairs { 3, 4 } do
    for _ = 1, presses do judge.tap("o") end
    local score = tonumber(judge.value("score") or 0) or 0
    judge.need(score > 0, "Z scores nothing now. Keep the lines that are in `_update`.")
    text = judge.shows(score)
    if not text then
      local any = judge.best(judge.drawn("print"), function(line) return line.text:find(score) and 1 or 0 end)
      judge.need(any, "Nothing is printed yet. Add a `print` line to `_draw`.")
      judge.need_seen(any)
      judge.fail("The score is {1}, but the screen says: {2}. Join on `score`, with no quotes.", score, any.text)
    end
  end
  return text
end

judge.goal("The score shows, and goes up", score_text)

judge.goal("A word says what it is", function()
  local number = score_text()
  judge.need(judge.shown("print", function(text)
    return abs(text.y - number.y) <= 8 and text.text:find("[%a\128-\255]")
  end)[1], "The number stands alone. Join a word to it with `..`.")
end)
