-- all() and foreach() walk a list that may change on the way. They are written in Lua so that the
-- cart's function may call flip().

---Finds the first item at or after `index`, stepping over holes.
---@param list table|string
---@param index integer
---@return any item, integer index
local function skip_holes(list, index)
  while list[index] == nil and index <= #list do index = index + 1 end
  return list[index], index
end

local function nothing() end

---If the previous item is no longer in its place, it was deleted and the next one has moved there.
---The compiler writes these same steps in line; see emit_list_walk().
---@generic T
---@param list T[]?
---@return fun(): T?
function all(list)
  if not list or #list == 0 then return nothing end
  local index, item = 1, nil
  return function()
    if list[index] == item then index = index + 1 end
    item = list[index]
    if item == nil and index <= #list then item, index = skip_holes(list, index) end
    return item
  end
end

---@generic T
---@param list T[]?
---@param action fun(item: T)
function foreach(list, action)
  if not list or #list == 0 then return end
  local item, index = skip_holes(list, 1)
  while item ~= nil do
    action(item)
    if list[index] == item then index = index + 1 end
    item = list[index]
    if item == nil then item, index = skip_holes(list, index) end
  end
end

return skip_holes
