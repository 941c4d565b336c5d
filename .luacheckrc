-- All the project's Lua runs inside the console. Run luacheck from this folder.
std = "lua54"
allow_defined_top = true
ignore = {"131/_.*"} -- the callbacks are not unused: Kabe calls them
exclude_files = {"build*"}
globals = {"_init", "_update", "_update60", "_draw"}
files["lessons/**/main.lua"] = {allow_defined = true, ignore = {"131", "212", "213"}} -- the learner has yet to use these

-- The calls come from the table that binds them.
read_globals = {}
for line in io.lines("engine/script/api/calls.def") do
  local group = line:match('^#include "(.*)"')
  if group then
    for row in io.lines("engine/" .. group) do
      table.insert(read_globals, row:match("^CALL[_A-Z]*%(([%w_]+),") or nil)
    end
  end
end
