option(KABE_SOURCE_LIBRARIES "Build Lua and the other libraries from Debian's sources" ${CMAKE_CROSSCOMPILING})
if(KABE_SOURCE_LIBRARIES)
  include(${CMAKE_CURRENT_LIST_DIR}/SourceLibraries.cmake)
  return()
endif()

find_package(Lua 5.4 EXACT REQUIRED)
find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)
if(KABE_STUDIO)
  find_package(GIF 5 REQUIRED)
endif()

add_library(lua INTERFACE)
target_include_directories(lua SYSTEM INTERFACE ${LUA_INCLUDE_DIR})

# Programs take Lua's static library where the system has one: calls into it are cheaper, and they
# start sooner. The shared Kabe library always takes the shared one.
option(KABE_STATIC_LUA "Link programs with Lua's static library, if there is one" ON)
get_filename_component(lua_folder "${LUA_LIBRARY}" DIRECTORY)
get_filename_component(lua_name "${LUA_LIBRARY}" NAME_WLE)
set(lua_archive ${lua_folder}/${lua_name}.a)
if(KABE_STATIC_LUA AND EXISTS ${lua_archive})
  set(is_program $<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>)
  target_link_libraries(lua INTERFACE $<IF:${is_program},${lua_archive},${LUA_LIBRARY}> m
                                      ${CMAKE_DL_LIBS})
else()
  target_link_libraries(lua INTERFACE ${LUA_LIBRARIES})
endif()
