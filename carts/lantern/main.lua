-- An island adventure. Light the lighthouse, and bring the boats home.
--
-- boxshove() pushes the crates, wallpath() leads the wolves, boxshoot() carries
-- the shots, and ballmove() bounces the orbs. This file joins the parts.
-- Try this: change a room. Every foe, crate, gate and prize is a map tile.

local effects, foes, hero = require("effects"), require("foes"), require("hero")
local quest, room, scenes, view = require("quest"), require("room"), require("scenes"), require("view")

local TITLE_MUSIC, BOSS_MUSIC = 0, 10
local LAST_ROOM = 29
local SLIDE = 20 -- frames from one room to the next
local SCREEN, SPARE_MEMORY, SHEET_PLACE = 0x6000, 0x8000, 0x5f54

---@type "title"|"playing"|"sliding"|"talking"|"fainted"|"won"
local state = "title"
local timer, name_timer = 0, 0
local pages, slidex, slidey
local wants_new_game = false

---@param next_state string
local function become(next_state)
  state, timer = next_state, 0
end

---@param text string with a | between its pages
local function say(text)
  pages = split(text, "|", false)
  become("talking")
end

local function enter_room()
  room.enter()
  foes.enter()
  effects.clear()
  hero.place(quest.x, quest.y)
  effects.music(room.place.boss and not room.solved and BOSS_MUSIC or room.place.area.music)
  name_timer = 120
  become("playing")
end

local function start_rested()
  hero.hearts = quest.most_hearts
  enter_room()
end

---@param wayx integer
---@param wayy integer
local function slide(wayx, wayy)
  quest.room = quest.room + wayx + wayy * 8
  quest.x, quest.y = hero.x - wayx * 121, hero.y - wayy * 113
  enter_room()
  slidex, slidey = wayx, wayy
  memcpy(SPARE_MEMORY, SCREEN, 0x2000) -- the last picture slides away
  become("sliding")
end

local function leave_if_at_an_exit()
  if boxhit({ x = hero.x + 4, y = hero.y + 5, w = 1, h = 1 }, room.STAIRS) then
    local number, cellx, celly = unpack(room.place.stairs)
    quest.room, quest.x, quest.y = number, cellx * 8, celly * 8
    effects.sound("scrape")
    enter_room()
  elseif hero.x <= -1 and btn(0) then slide(-1, 0)
  elseif hero.x >= 121 and btn(1) then slide(1, 0)
  elseif hero.y <= -2 and btn(2) then slide(0, -1)
  elseif hero.y >= 112 and btn(3) then slide(0, 1)
  end
end

-- What each prize adds one to, and what is said about it.
local PRIZES = {
  [room.KEY] = { "keys", "a key! walk into a lock to use it." },
  [room.PEARL] = { "pearls", "a pearl!" },
  [room.BIG_HEART] = { "most_hearts", "you feel braver, by a whole heart." },
  [room.LANTERN] = { "lanterns", "the keeper's lantern! x throws a spark. it lights lamps and burns thorns." },
  [room.EMBER] = { "embers", "an ember of the old flame, still warm! the stairs lead home." },
}

---@param pickup table
local function take(pickup)
  local prize = PRIZES[pickup.tile]
  effects.sound(prize and "prize" or "pickup")
  hero.hearts = min(hero.hearts + 1, quest.most_hearts)
  if not prize then return end
  if quest.room == LAST_ROOM then
    quest.finish()
    effects.music(TITLE_MUSIC)
    return become("won")
  end
  quest[prize[1]] = quest[prize[1]] + 1
  quest.set(pickup.tile == room.PEARL and quest.PEARL or quest.PRIZE)
  hero.hearts = quest.most_hearts
  say(prize[2])
end

local updates = {}

function updates.title()
  if quest.is_saved() and (btnp(2) or btnp(3)) then wants_new_game = not wants_new_game end
  if not btnp(4) then return end
  local is_new = wants_new_game or not quest.is_saved()
  if is_new then quest.begin() else quest.load() end
  wants_new_game = false
  start_rested()
  if is_new then say(room.place.says[1]) end
end

function updates.playing()
  name_timer = name_timer - 1
  if timer % 60 == 59 then quest.seconds = min(quest.seconds + 1, 32767) end
  local words = hero.update()
  local attacker = foes.update(hero)
  if attacker then hero.hurt(attacker) end
  room.update(hero)
  effects.update()
  local pickup = del(room.pickups, boxhit(hero, room.pickups))
  if pickup then
    take(pickup)
  elseif hero.hearts <= 0 then
    effects.sound("faint")
    become("fainted")
  elseif words then
    say(words)
  else
    leave_if_at_an_exit()
  end
end

function updates.sliding()
  if timer == SLIDE then become("playing") end
end

function updates.talking()
  local is_all_shown = timer > #pages[1]
  if not is_all_shown and timer % 5 == 4 then effects.sound("blip") end
  if not btnp(4) then return end
  if is_all_shown then
    deli(pages, 1)
    become(#pages > 0 and "talking" or "playing")
  else
    timer = #pages[1]
  end
end

function updates.fainted()
  if timer == 100 then start_rested() end
end

function updates.won()
  if timer > 300 and btnp(4) then become("title") end
end

function _init()
  cartdata("kabe_lantern")
  poke(0x5f5c, 255) -- a button that is held does not repeat
  effects.music(TITLE_MUSIC)
  menuitem(1, "restart room", function()
    if state == "playing" then enter_room() end
  end)
end

function _update60()
  timer = timer + 1
  updates[state]()
end

---@param seconds integer
---@return string
local function clock_text(seconds)
  return string.format("%d:%02d", seconds // 60, seconds % 60)
end

local function draw_title()
  scenes.sea()
  scenes.centred("\6w\6tlantern", 15, 8)
  scenes.centred("\6w\6tlantern", 13, 10)
  scenes.centred("the night the light went out", 29, 13)
  if quest.is_saved() then
    scenes.centred(wants_new_game and "go on" or "🅾️ go on", 102, wants_new_game and 13 or 10)
    scenes.centred(wants_new_game and "🅾️ start again" or "start again", 110, wants_new_game and 10 or 13)
  else
    scenes.centred("press z to start", 106, timer % 60 < 40 and 10 or 9)
  end
  if quest.best_time() > 0 then scenes.centred("best time " .. clock_text(quest.best_time()), 120, 6) end
end

local function draw_ending()
  scenes.sea(timer / 60)
  scenes.centred("the light is back,", 10, 7)
  if timer > 120 then scenes.centred("and the boats are coming home.", 19, 7) end
  if timer < 300 then return end
  scenes.centred(quest.pearls .. " of 8 pearls, in " .. clock_text(quest.seconds), 108, 10)
  scenes.centred("thank you for playing", 117, 6)
end

-- For this one call, the picture in the spare memory is the sprite sheet.
local function draw_slide()
  local left = (1 - timer / SLIDE) ^ 2
  camera(-slidex * 128 * left, -view.TOP - slidey * 120 * left)
  view.draw_room()
  poke(SHEET_PLACE, SPARE_MEMORY >> 8)
  sspr(0, view.TOP, 128, 120, -slidex * 128, -slidey * 120)
  poke(SHEET_PLACE, 0)
end

local function draw_game()
  cls()
  camera(effects.shake % 2, effects.shake % 3 - view.TOP)
  if state == "sliding" then draw_slide() else view.draw_room() end
  camera()
  view.draw_bar()
  if state == "talking" then
    scenes.speech(pages[1], timer, hero.y > 60 and 11 or 88)
  elseif state == "fainted" then
    rectfill(0, 64 - timer, 127, 64 + timer, 0)
    scenes.centred("up you get, wick", 62, 13)
  elseif state == "playing" and name_timer > 0 then
    scenes.centred(room.place.name, min(11, name_timer - 8), 7)
  end
end

function _draw()
  if state == "title" then draw_title() elseif state == "won" then draw_ending() else draw_game() end
end
