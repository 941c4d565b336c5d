-- The life of a cart: its code, then _init, then an update and a draw each frame.

---@alias Callback fun()?

---@type fun(): any, boolean, fun(has_update60: Callback), fun(), function, fun()
local cart, is_pico8, begin_update, finish_frame, find_callbacks, begin_draw = ...

---@return Callback init, Callback update, Callback update60, Callback draw
local function global_callbacks()
  return _init, _update, _update60, _draw
end

-- A .p8 cart's callbacks may be local, so its code ends by returning a way to find them.
local type = type
local found = cart()
local callbacks = is_pico8 and type(found) == "function" and found or global_callbacks

local init = find_callbacks(callbacks)
if init then init() end

while true do
  local _, update, update60, draw = find_callbacks(callbacks)
  update = update60 or update
  if not (update or draw) then return end
  begin_update(update60)
  if update then update() end
  _, _, _, draw = find_callbacks(callbacks)
  begin_draw()
  if draw then draw() end
  finish_frame()
end
