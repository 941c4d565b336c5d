-- A new game. Change anything, save, and the window follows.
-- F2 goes between the game and the editors. Point at a call there to read about it.

local SPEED = 2

---@type {x: number, y: number, dx: number, dy: number}
local player = {x = 60, y = 60, dx = 0, dy = 0}
---@type {x: number, y: number}
local gem = {x = 96, y = 24}
local score = 0

-- Puts the gem in a random place that is not a wall.
local function move_gem()
  for _ = 1, 100 do
    gem.x = flr(rnd(16)) * 8
    gem.y = flr(rnd(15)) * 8 + 8
    if not boxhit(gem) then return end
  end
end

-- Runs 30 times a second: read the buttons and move things.
function _update()
  player.dx, player.dy = 0, 0
  if btn(0) then player.dx = -SPEED end -- left
  if btn(1) then player.dx = SPEED end -- right
  if btn(2) then player.dy = -SPEED end -- up
  if btn(3) then player.dy = SPEED end -- down
  boxmove(player) -- it stops at tiles whose sprite has flag 0

  if boxhit(player, gem) then
    score = score + 1
    sfx(0)
    move_gem()
  end
end

-- Runs after each update: draw the whole picture.
function _draw()
  cls(1)
  map()
  spr(3, gem.x, gem.y)
  spr(1, player.x, player.y)
  print("gems: " .. score, 2, 2, 7)
end
