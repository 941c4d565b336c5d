find_package(Threads REQUIRED)
kabe_layer(host USES dev PRIVATE PNG::PNG GIF::GIF Threads::Threads ${CMAKE_DL_LIBS})
kabe_embed(kabe_host bundled_carts ${PROJECT_SOURCE_DIR}/carts *.p8 *.lua *.png *.csv)
kabe_embed(kabe_host starter_files ${CMAKE_CURRENT_SOURCE_DIR}/starter *.p8 *.lua)

# SDL is loaded at run time; sdl.h says why.
find_library(SDL2_SHARED_LIBRARY SDL2 REQUIRED)
get_filename_component(sdl_folder ${SDL2_SHARED_LIBRARY} DIRECTORY)
if(APPLE)
  set(sdl_name libSDL2-2.0.0.dylib)
else()
  set(sdl_name libSDL2-2.0.so.0)
endif()
target_include_directories(kabe_host SYSTEM PUBLIC ${SDL2_INCLUDE_DIRS})
target_compile_definitions(kabe_host PUBLIC KABE_SDL_NAME="${sdl_name}"
                                            KABE_SDL_FOLDER="${sdl_folder}")

add_executable(kabe main.c)
target_link_libraries(kabe PRIVATE kabe_host)
set_target_properties(kabe PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
