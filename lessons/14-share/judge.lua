local judge = require("judging")

judge.goal("Your game is a web page", function()
  local other
  for name in judge.file("*"):gmatch("[^\n]+") do
    local ending = name:lower():match("%.(%a+)$")
    if ending == "html" or ending == "zip" then
      local start = judge.file(name):lower()
      if start:find("^pk\3\4") and start:find("index.html") then return end
      if start:find("<html") and start:find("kabe") then return end
      other = name
    end
  end
  judge.need(not other, "{1} is not a game that Kabe exported.", other)
  judge.fail("There is no `game.html` in this lesson's folder yet.")
end)
