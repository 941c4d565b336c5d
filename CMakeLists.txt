cmake_minimum_required(VERSION 3.18)
project(kabe VERSION 0.1.0 LANGUAGES C)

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

foreach(layer base machine collide cart lang script console ports/sdl)
  if(EXISTS ${PROJECT_SOURCE_DIR}/engine/${layer}/CMakeLists.txt)
    add_subdirectory(engine/${layer})
  endif()
endforeach()

include(cmake/Install.cmake)

if(KABE_FUZZ OR KABE_TESTS)
  add_subdirectory(fuzz)
endif()

if(KABE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
