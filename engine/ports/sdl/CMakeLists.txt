kabe_port(sdl)
if(WIN32)
  target_link_libraries(kabe_sdl PUBLIC SDL2::SDL2)
else()
  find_package(SDL2 REQUIRED)
  target_include_directories(kabe_sdl SYSTEM PUBLIC ${SDL2_INCLUDE_DIRS})
endif()

function(kabe_program name main)
  add_executable(${name} WIN32 ${main})
  target_link_libraries(${name} PRIVATE kabe_cli kabe_sdl kabe_system
                                        $<TARGET_NAME_IF_EXISTS:kabe_resources>)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endfunction()

kabe_program(kabe main.c)
if(WIN32)
  add_dependencies(kabe kabe_terminal)
endif()

# The player of stand-alone games goes to other computers, so it must have its libraries inside it.
if(KABE_SOURCE_LIBRARIES)
  kabe_program(player player/main.c)
  configure_file(${KABE_LICENCES} embedded/licences.txt COPYONLY)
  kabe_embed(player licence_files ${CMAKE_CURRENT_BINARY_DIR}/embedded licences.txt)
endif()
