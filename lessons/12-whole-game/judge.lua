local follow = require("following")
local judge = require("judging")

judge.uses_own_map = true
follow.game()

local GEMS = { { x = 56, y = 8 }, { x = 100, y = 8 }, { x = 112, y = 56 } }
local ROUTES = { { { 112, 8 }, { 112, 56 } }, { { 8, 20 }, { 112, 56 }, { 112, 8 }, { 56, 8 } } }

-- A cup that is there from the start, as an ornament, is not the prize.
local cups_at_start

local function cup()
  return judge.first(judge.all(judge.CUP), function(shown)
    return not judge.first(cups_at_start, function(old) return judge.apart(old, shown) == 0 end)
  end)
end

local function explain_no_cup()
  for _, hidden in ipairs(judge.drawn("spr sspr", function(drawing) return drawing.sprite == judge.CUP end)) do
    judge.need_seen(hidden)
  end
  judge.need(#cups_at_start == 0, "The cup shows before the game is won. Draw it inside an `if`.")
  judge.need(judge.value("state") ~= "won", "The state is \"won\", but `_draw` does not show the cup, sprite 6.")
  judge.fail("I took the last gem, and the game is not won. Test `#gems == 0`, and set `state` to \"won\".")
end

-- Gems that the learner has added are taken last.
local function win(route)
  cups_at_start = judge.all(judge.CUP)
  local gems = follow.gems(GEMS)
  follow.collect(gems, route, function()
    judge.need(#gems == 0 or not cup(), "The cup shows while a gem is still left.")
    return #gems == 0
  end)
  if cup() or judge.hold("", 8, cup) then return end
  for _, extra in ipairs(judge.all(judge.GEM)) do
    if not boxhit(extra) then
      for _, place in ipairs { { 112, 20 }, { 8, 20 }, { 8, extra.y }, { extra.x, extra.y } } do
        if not cup() then follow.steer(place[1], place[2], cup) end
      end
    end
  end
  if not (cup() or judge.hold("", 60, cup)) then explain_no_cup() end
end

local function unhurt()
  judge.need(judge.value("state") ~= "lost", "The state is \"lost\", but `_draw` does not show the chick as sprite 2.")
  judge.fail("The slime runs over the chick, and the game goes on. Use `boxhit(chick, slime)`.")
end

local function lose(route)
  cups_at_start = judge.all(judge.CUP)
  local hurt = follow.meet_slime(route or { { 8, 112 } }, 300, unhurt)
  judge.need(hurt or judge.value("state") == "lost", "I waited on the floor, and the slime never came.")
  return hurt or unhurt()
end

-- A cart with a title screen may go back to that first.
local function starts_again()
  judge.hold("", 45)
  judge.need(judge.hold("", 20, function() return cup() or follow.find(judge.HURT, GEMS[1]) end),
    "The ending goes away by itself. It should wait for Z.")
  judge.tap("o")
  if cup() or follow.find(judge.HURT, GEMS[1]) then return false end
  judge.pass_title()
  local hero = follow.hero()
  judge.need(hero.x < 24 and hero.y < 24 and #judge.all(judge.GEM) >= 3,
    "Z does not put everything back. Call `new_game()`.")
  return true
end

judge.goal("Three gems win the cup", function()
  for _, route in ipairs(ROUTES) do
    judge.restart()
    win(route)
    judge.need(judge.hold("", 20, function(frame) return frame > 3 and cup() end),
      "The ending goes away by itself. It should wait for Z.")
  end
end)

judge.goal("The slime ends the game", function()
  follow.need_only_hurt(lose())
  judge.need(not cup(), "The cup shows though I lost.")
  judge.need(not follow.hurt_can_walk(lose), "The chick can still walk after the game is lost.")
  judge.restart()
  follow.meet_slime({ { 8, 96 }, { 60, 96 } }, 100, unhurt)
  lose { { 60, 112 } }
end)

judge.goal("Z starts again", function()
  win(ROUTES[1])
  judge.need(starts_again(), "After a win, Z does not start a new game.")
  lose()
  judge.need(starts_again(), "After a loss, Z does not start a new game.")
  win(ROUTES[1])
end)
