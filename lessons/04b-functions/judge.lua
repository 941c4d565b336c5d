local follow = require("following")
local judge = require("judging")

follow.game()

local HOME = { x = 60, y = 60 }

local function stray()
  judge.hold("left up", 8)
  judge.need(judge.apart(follow.hero(), HOME) > 4, "The chick cannot leave home. Call `go_home()` only inside an `if`.")
end

-- A stand-in for the function shows whether the cart really calls it.
local function calls_it(buttons, frames)
  judge.run("go_home = function() was_called = true end")
  judge.hold(buttons, frames)
  return judge.value("was_called")
end

judge.goal("`go_home` takes the chick home", function()
  judge.need(judge.value("type(go_home)") == "function", "There is no function `go_home` yet.")
  stray()
  judge.run("do go_home() end")
  judge.hold("", 1)
  local hero = follow.hero()
  judge.need(judge.apart(hero, HOME) == 0,
    "After `go_home()`, the chick is at {1},{2}. Set both `x` and `y` to 60.", hero.x, hero.y)
end)

judge.goal("Z calls it", function()
  stray()
  judge.need(calls_it("o", 2), "Z does not call `go_home()`.")
end)

judge.goal("The water calls it", function()
  follow.steer(40, 90)
  judge.need(follow.hero().y >= 90, "The chick is sent home before it reaches the water.")
  judge.need(calls_it("down", 25), "Stepping in the water does not call `go_home()`. Test `y > 100`.")
end)
