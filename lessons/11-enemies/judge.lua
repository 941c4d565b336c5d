local follow = require("following")
local judge = require("judging")

judge.uses_own_map = true
follow.game()

local function unhurt()
  judge.fail("The slime runs over the chick, and nothing happens. Use `boxhit(chick, slime)`.")
end

local function get_hurt(route)
  local hurt = follow.meet_slime(route or { { 60, 112 } }, 400, unhurt)
  judge.need(hurt or follow.hero().y > 100, "The chick cannot walk, though it is well.")
  return hurt or unhurt()
end

judge.goal("The slime walks from wall to wall", function()
  local slime = follow.slime()
  local reached, last_wall, at_wall = 0, nil, 0
  judge.hold("", 700, function()
    slime = follow.slime(slime)
    judge.need(slime.x >= 8 and slime.x <= 112, "The slime goes into the wall.")
    local wall = slime.x <= 11 and follow.LEFT or slime.x >= 109 and follow.RIGHT
    at_wall = wall and at_wall + 1 or 0
    if wall and wall ~= last_wall then reached, last_wall = reached + 1, wall end
    judge.need(not follow.find(judge.HURT, slime), "The chick is hurt though the slime has not touched it.")
    return reached == 4
  end)
  judge.need(reached > 0, "The slime never reaches a wall.")
  judge.need(reached == 4 or at_wall < 100,
    "The slime does not turn round at the wall on this side: {1}", last_wall.arrow)
  judge.need(reached == 4, "The slime turns round before it reaches the wall.")
end)

judge.goal("Its touch hurts the chick", function()
  follow.need_only_hurt(get_hurt())
  judge.restart()
  get_hurt { { 8, 112 } }
  judge.restart()
  follow.meet_slime({ { 60, 96 } }, 110, unhurt)
  judge.restart()
  judge.hold("", 300, function() return follow.slime().x <= 30 end)
  get_hurt { { 76, 112 } }
end)

judge.goal("A hurt chick stays put", function()
  local hurt = get_hurt()
  judge.hold("", 22)
  judge.need(judge.hold("", 8, function() return follow.find(judge.HURT, hurt) end),
    "The chick gets well as soon as the slime has passed.")
  judge.need(not follow.hurt_can_walk(get_hurt),
    "The hurt chick can still walk. Call `move_chick` only while it is well.")
end)
