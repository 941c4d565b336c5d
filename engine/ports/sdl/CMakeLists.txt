find_package(SDL2 REQUIRED)
kabe_port(sdl)
target_include_directories(kabe_sdl SYSTEM PUBLIC ${SDL2_INCLUDE_DIRS})

add_executable(kabe main.c)
target_link_libraries(kabe PRIVATE kabe_cli kabe_sdl kabe_posix)
set_target_properties(kabe PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
