-- The parts of Lua's own library that are short to write for PICO-8, and Kabe's other calls.
-- luacheck: ignore 121 122 131

_G = _ENV
tonumber = tonum
function breakpoint() end

---@param message any
function error(message) assert(false, message) end

---@return boolean ok, any ...
function pcall(fn, ...) return coresume(cocreate(fn), ...) end

---@type table<string, function>
kabe_modules = {}
kabe_loaded = {}

---@param name string
function require(name)
  if not kabe_loaded[name] then
    local module = kabe_modules[name](name)
    kabe_loaded[name] = module == nil or module
  end
  return kabe_loaded[name]
end

---The exporter writes kabe_objects(), which makes the list afresh.
---@param kind? string
---@return table[]
function mapobjects(kind)
  local found = {}
  for object in all(kabe_objects()) do -- luacheck: ignore 113
    if not kind or object.type == kind then add(found, object) end
  end
  return found
end

math = {}
math.floor = flr
math.ceil = ceil
math.abs = abs
math.sqrt = sqrt
math.randomseed = srand
math.pi = 3.14159
math.huge = 0x7fff.ffff
function math.sin(angle) return -sin(angle / 6.28319) end
function math.cos(angle) return cos(angle / 6.28319) end
function math.atan(y, x) return (0.5 - (atan2(x or 1, y) + 0.5) % 1) * 6.28319 end

---@return number
function math.min(least, ...)
  for value in all { ... } do least = min(least, value) end
  return least
end

---@return number
function math.max(most, ...)
  for value in all { ... } do most = max(most, value) end
  return most
end

---@return number
function math.random(low, high)
  if not low then return rnd() end
  if not high then low, high = 1, low end
  return low + flr(rnd(high - low + 1))
end

table = {}
table.unpack = unpack
table.pack = pack
function table.remove(list, place) return deli(list, place or #list) end

function table.insert(list, place, value)
  if value == nil then add(list, place) else add(list, value, place) end
end

---@return string
function table.concat(list, between, first, last)
  local text = ""
  first = first or 1
  for i = first, last or #list do text = text .. (i > first and between or "") .. list[i] end
  return text
end

---@param before? fun(a: any, b: any): boolean
function table.sort(list, before)
  before = before or function(a, b) return a < b end
  for i = 2, #list do
    local j = i
    while j > 1 and before(list[j], list[j - 1]) do list[j], list[j - 1], j = list[j - 1], list[j], j - 1 end
  end
end

string = {}
function string.sub(text, first, last) return sub(text, first, last or -1) end
function string.len(text) return #text end
string.char = chr
string.byte = function(text, place) return ord(text, place or 1) end

---@return string
function string.rep(text, times, between)
  local all_of_it = ""
  for i = 1, times do all_of_it = all_of_it .. (i > 1 and between or "") .. text end
  return all_of_it
end

coroutine = {}
coroutine.create = cocreate
coroutine.resume = coresume
coroutine.status = costatus
coroutine.yield = yield

---@return function
function coroutine.wrap(fn)
  local thread = cocreate(fn)
  return function(...)
    local results = pack(coresume(thread, ...))
    assert(results[1], results[2])
    return unpack(results, 2, results.n)
  end
end
