-- A table that next() has searched often enough to be given an index must behave as any other.
-- This is the code of both kinds of cart.

local keys, place = {}, {}
for i = 1, 40 do add(keys, i) end
for i = -20, 0 do add(keys, i - 0.5) add(keys, i) end
add(keys, false)
add(keys, true)
for i = 100, 199 do add(keys, "k" .. i) end
for _ = 1, 20 do
  add(keys, {})
  add(keys, function() return keys end)
  add(keys, cocreate(cls))
end
for i, key in ipairs(keys) do place[key] = i end

local function expected_after(t, key)
  for i = key == nil and 1 or place[key] + 1, #keys do
    if rawget(t, keys[i]) ~= nil then return keys[i] end
  end
end

local function search_often(t)
  t[1] = nil
  for _ = 1, 1600 do next(t) end
end

local function check_walks(t)
  local last
  for key, value in pairs(t) do
    assert(key == expected_after(t, last) and value == t[key], "pairs left its order")
    assert(next(t, last) == key, "next differs from pairs")
    last = key
    if rnd() < 0.02 then t[key] = nil end
    if rnd() < 0.1 then assert(next(t) == expected_after(t, nil)) end
  end
  assert(expected_after(t, last) == nil and next(t, last) == nil, "a walk ended early")
end

local function change(t, metatable)
  local key, way = rnd(keys), rnd(100)
  if way < 40 then
    t[key] = 1
  elseif way < 50 then
    rawset(t, key, false)
  elseif way < 55 then
    if #t < 40 then add(t, 2, flr(rnd(#t)) + 1) end
  elseif way < 60 then
    deli(t, 1)
  elseif way < 70 then
    local first = next(t)
    if first ~= nil then t[first] = nil end
  elseif way < 99.8 then
    t[key] = nil
  else
    setmetatable(t, {})
    t[key] = 3
    search_often(setmetatable(t, metatable))
  end
end

local function trial(metatable)
  local t = setmetatable({}, metatable)
  for key in all(keys) do t[key] = 0 end
  search_often(t)
  for round = 1, 3000 do
    change(t, metatable)
    local key = rnd(keys)
    assert(next(t) == expected_after(t, nil), "the first key is wrong")
    assert(next(t, key) == expected_after(t, key), "a following key is wrong")
    assert(getmetatable(t) == metatable)
    if round % 100 == 0 then check_walks(t) end
  end
end

local shared = { __index = {} }
trial(nil)
trial(shared)
trial(shared)
for key in pairs(shared) do assert(key == "__index") end
assert(next(shared, "__index") == nil)
trial({ __mode = "k" })
trial({ __newindex = rawset })

-- A key that is added while the shared metatable has no __newindex is still found.
local one, other = setmetatable({}, shared), setmetatable({}, shared)
for key in all(keys) do one[key], other[key] = 0, 0 end
search_often(one)
search_often(other)
shared.__newindex = nil
one[1], one[2] = nil, nil
assert(next(other) == 2 and next(one) == 3)
shared.__newindex = nil
one[2] = 0
search_often(other)
assert(next(one) == 2)

-- pairs() does not meet the keys that its own loop adds.
local count = 0
for key in pairs(other) do
  count = count + 1
  if type(key) == "string" then other[key .. "x"] = 0 end
end
assert(count == #keys - 1)
printh("walked")
