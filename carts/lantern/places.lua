-- What the map cannot say about each room. Rooms are 16 by 15 cells, and are
-- numbered from 0 across the map, eight to a row.
--
-- A room is solved when its plates are pressed and its torches lit, or, if it
-- is a `fight`, when its foes are gone. That opens its gates and shows its prize.

---@class Area
---@field music integer
---@field floor integer a tile
---@field colors table<integer, integer> for pal(), so that three areas can share their tiles
---@field dark boolean?

local ISLAND = { music = 2, floor = 16, colors = {} }
local CELLAR = { music = 6, floor = 29, colors = { [13] = 4, [6] = 9, [5] = 2 } }
local GROTTO = { music = 6, floor = 29, colors = { [13] = 3, [6] = 11 }, dark = true }
local TOWER = { music = 6, floor = 29, colors = { [13] = 6, [6] = 7, [5] = 13 } }

---@class Place
---@field area Area
---@field name string
---@field says string[]? one for each sign and person, row by row
---@field stairs integer[]? the room and the cell that they lead to
---@field fight boolean?
---@field boss boolean?
---@field burn integer? the frames for which a torch stays lit
---@field embers integer? how many solve it

---@type table<integer, Place>
return {
  [0] = { area = ISLAND, name = "wolf wood", stairs = { 20, 7, 11 },
    says = { "the old cellar. its gate lifts while something heavy stands on the yellow plate." } },
  [1] = { area = ISLAND, name = "the lighthouse", stairs = { 24, 3, 12 }, embers = 2,
    says = { "this gate knows its keeper by two embers: one from the cellar, and one from the grotto." } },
  [2] = { area = ISLAND, name = "the orchard",
    says = { "light the three lamps, and the orchard will give you its best fruit." } },
  [3] = { area = ISLAND, name = "the ruins", fight = true },
  [8] = { area = ISLAND, name = "the meadow",
    says = { "north: wolf wood. swing your staff with z. it cuts bushes, and knocks shots out of the air." } },
  [9] = { area = ISLAND, name = "gull harbour",
    says = {
      "wick! a great moth has drunk the lighthouse dry, and the boats are still at sea.|"
        .. "two embers of the old flame are left. one is in the cellar in wolf wood, to the north-west.|"
        .. "the other is in the grotto, far to the south-east. bring both to the lighthouse. hurry!",
      "mrrp.|(the cat has saved your game. it does so in every room.)",
    } },
  [10] = { area = ISLAND, name = "mill bridge" },
  [11] = { area = ISLAND, name = "the marsh" },
  [16] = { area = ISLAND, name = "the pond", says = { "crates float, just about. you could stand on one." } },
  [17] = { area = ISLAND, name = "the pier",
    says = { "my brother is out there in the dark.|eight pearls are hidden on this island. find them all, "
      .. "and your sparks will burn twice as hot." } },
  [18] = { area = ISLAND, name = "the dunes", fight = true },
  [19] = { area = ISLAND, name = "grotto cove", stairs = { 30, 7, 11 },
    says = { "the grotto opens when both sea lamps burn. you will need a way to throw fire." } },

  [20] = { area = CELLAR, name = "the cellar", stairs = { 0, 7, 3 },
    says = { "a crate stuck in a corner? leave the room, or restart it from the pause menu." } },
  [21] = { area = CELLAR, name = "the larder", fight = true },
  [12] = { area = CELLAR, name = "the cistern",
    says = { "the red button raises a bridge. a pity that it is on the other side." } },
  [13] = { area = CELLAR, name = "the lamp store", fight = true },
  [4] = { area = CELLAR, name = "four lamps" },
  [5] = { area = CELLAR, name = "the jelly king", fight = true, boss = true, stairs = { 9, 7, 7 } },

  [30] = { area = GROTTO, name = "the grotto", stairs = { 19, 12, 5 },
    says = { "smugglers were here. they kept two keys, and trusted nobody with both." } },
  [31] = { area = GROTTO, name = "the hoard", says = { "think first, and push second." } },
  [22] = { area = GROTTO, name = "the crossing" },
  [23] = { area = GROTTO, name = "the guard room", fight = true },
  [14] = { area = GROTTO, name = "deep water" },
  [15] = { area = GROTTO, name = "the draught", burn = 260, says = { "lamps do not last long in this wind." } },
  [7] = { area = GROTTO, name = "three plates" },
  [6] = { area = GROTTO, name = "the drowned watch", fight = true, boss = true, stairs = { 9, 7, 7 } },

  [24] = { area = TOWER, name = "the first floor", stairs = { 1, 7, 7 } },
  [25] = { area = TOWER, name = "the second floor", fight = true },
  [26] = { area = TOWER, name = "the third floor", says = { "two to swim, one to stand, and one to spare." } },
  [27] = { area = TOWER, name = "the fourth floor", burn = 600 },
  [28] = { area = TOWER, name = "the landing",
    says = { "nothing can hurt the moth while it flies. but no moth can bear four lamps at once." } },
  [29] = { area = TOWER, name = "the lamp room", fight = true, boss = true },
}
