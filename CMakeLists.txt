cmake_minimum_required(VERSION 3.18)
project(kabe VERSION 0.1.0 LANGUAGES C)

option(KABE_STUDIO "Build the program too, and not only libkabe (needs SDL2 and giflib)" ON)
option(KABE_TESTS "Build the tests (needs cmocka)" OFF)
option(KABE_STRICT "Treat compiler warnings as errors" OFF)
option(KABE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(KABE_FUZZ "Build the fuzz targets (needs clang; implies KABE_SANITIZE)" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

if(KABE_FUZZ)
  set(KABE_SANITIZE ON)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Layers.cmake)
include(cmake/WideFont.cmake)

# Each layer may include only those before it. scripts/check-layers reads these two lines.
set(core_layers base machine collide cart lang script console)
set(studio_layers platform ui media play project editors course studio cli ports)

foreach(layer IN LISTS core_layers)
  add_subdirectory(engine/${layer})
endforeach()
if(KABE_STUDIO)
  foreach(layer IN LISTS studio_layers)
    add_subdirectory(engine/${layer})
  endforeach()
  # No frame of a game waits for these, and the first build is shorter so.
  if(NOT EMSCRIPTEN)
    foreach(layer project editors course studio cli)
      target_compile_options(kabe_${layer} PRIVATE $<$<CONFIG:Release>:-O1>)
    endforeach()
  endif()
endif()

if(NOT KABE_SOURCE_LIBRARIES)
  include(cmake/Install.cmake)
endif()

if(KABE_FUZZ OR KABE_TESTS)
  add_subdirectory(fuzz)
endif()

if(KABE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
