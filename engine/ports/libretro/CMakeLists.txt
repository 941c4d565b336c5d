find_path(LIBRETRO_FOLDER libretro.h PATH_SUFFIXES libretro-common)
if(NOT LIBRETRO_FOLDER)
  return()
endif()

# It takes the parts of the POSIX port that leave the rest of the process alone.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(kabe_libretro MODULE ${sources} ../posix/clock.c ../posix/files.c
                                 ../posix/temporary.c)
target_include_directories(kabe_libretro SYSTEM PRIVATE ${LIBRETRO_FOLDER})
target_link_libraries(kabe_libretro PRIVATE kabe_play ZLIB::ZLIB ${CMAKE_DL_LIBS})
set_target_properties(kabe_libretro PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(APPLE)
  set_target_properties(kabe_libretro PROPERTIES SUFFIX .dylib)
elseif(NOT KABE_SANITIZE)
  # A frontend may hold a Lua or a zlib of its own, which the core's must not be taken for.
  target_link_options(kabe_libretro PRIVATE LINKER:--no-undefined LINKER:--exclude-libs,ALL)
endif()
configure_file(${PROJECT_SOURCE_DIR}/packaging/kabe_libretro.info.in
               ${PROJECT_BINARY_DIR}/kabe_libretro.info @ONLY)
