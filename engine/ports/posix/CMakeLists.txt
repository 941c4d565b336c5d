find_package(Threads REQUIRED)
kabe_port(posix)
target_link_libraries(kabe_posix PUBLIC Threads::Threads ${CMAKE_DL_LIBS})

# SDL is loaded at run time; ports/sdl/sdl.h says why.
find_library(SDL2_SHARED_LIBRARY SDL2 REQUIRED)
get_filename_component(sdl_folder ${SDL2_SHARED_LIBRARY} DIRECTORY)
if(APPLE)
  set(sdl_name libSDL2-2.0.0.dylib)
else()
  set(sdl_name libSDL2-2.0.so.0)
endif()
target_compile_definitions(kabe_posix PRIVATE KABE_SDL_NAME="${sdl_name}"
                                              KABE_SDL_FOLDER="${sdl_folder}")
add_library(kabe_system ALIAS kabe_posix)
