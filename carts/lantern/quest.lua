-- All that is saved: where the hero came in, what they carry, and what has been
-- done in each room.

local quest = { SEEN = 1, SOLVED = 2, PRIZE = 4, PEARL = 8, UNLOCKED = 16, ALL_PEARLS = 8 }

-- The first 32 saved numbers are the rooms' marks, and these come after them.
local ROOMS, BEST_TIME = 32, 63
local FIELDS = { "most_hearts", "room", "x", "y", "keys", "embers", "pearls", "lanterns", "seconds" }
local START = { most_hearts = 3, room = 9, x = 60, y = 52 }

function quest.save()
  for i, field in ipairs(FIELDS) do dset(ROOMS + i, quest[field]) end
end

function quest.load()
  for i, field in ipairs(FIELDS) do quest[field] = dget(ROOMS + i) end
end

---@return boolean
function quest.is_saved()
  return dget(ROOMS + 1) > 0
end

local function forget()
  for slot = 0, ROOMS + #FIELDS do dset(slot, 0) end
end

function quest.begin()
  forget()
  for field in all(FIELDS) do quest[field] = START[field] or 0 end
end

---@return integer seconds 0 if nobody has finished
function quest.best_time()
  return dget(BEST_TIME)
end

function quest.finish()
  if quest.best_time() == 0 or quest.seconds < quest.best_time() then dset(BEST_TIME, quest.seconds) end
  forget()
end

---@param mark integer
---@param room integer? the present one, if it is left out
---@return boolean
function quest.has(mark, room)
  return dget(room or quest.room) & mark ~= 0
end

---@param mark integer
function quest.set(mark)
  dset(quest.room, dget(quest.room) | mark)
  quest.save()
end

return quest
