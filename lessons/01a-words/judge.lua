local judge = require("judging")

local function is_on_sign(text)
  return judge.shown("rectfill rrectfill", function(box)
    return box.h < 60 and box.w < 128 and box.w > 20 and text.x >= box.x and text.x < box.x + box.w - 2
      and text.y >= box.y and text.y + 5 <= box.y + box.h
  end)[1]
end

local function words()
  local at_start = judge.drawn("print")[1]
  judge.hold("", 2)
  local text = judge.best(judge.drawn("print", function(text) return text.text:find("%S") end), function(text)
    return (is_on_sign(text) and 2 or 0) + text.shown
  end)
  judge.need(text or not at_start,
    "The words are written only once, and then wiped. Put `print` before the `end` of `_draw`.")
  judge.need(text, "There are no words yet. Add a `print` line, and save.")
  judge.need(text.text ~= "[nil]", "It prints [nil], which means nothing. Put quotes round your words.")
  judge.need_seen(text)
  return text
end

judge.goal("Some words show", words)

judge.goal("They are on the sign", function()
  local text = words()
  judge.need(is_on_sign(text), "The words start at {1},{2}, which is not on the sign.", text.x, text.y)
end)
