# kabe_port(NAME): makes kabe_NAME from the current folder's C files, apart from main.c. It is an
# object library, because the layers above it call it and a linker reads an archive only once.
function(kabe_port name)
  file(GLOB sources CONFIGURE_DEPENDS *.c)
  list(FILTER sources EXCLUDE REGEX "/main\\.c$")
  add_library(kabe_${name} OBJECT ${sources})
  target_link_libraries(kabe_${name} PUBLIC kabe_platform)
endfunction()

add_subdirectory(web)
if(EMSCRIPTEN)
  return()
endif()

add_subdirectory(null)
if(WIN32)
  add_subdirectory(windows)
else()
  add_subdirectory(posix)
  add_subdirectory(libretro)
endif()
add_subdirectory(sdl)
