# Each fuzz_NAME.c is a libFuzzer program; docs/architecture.md says how to run them.
file(GLOB targets CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} fuzz_*.c)
if(NOT KABE_FUZZ)
  # The tests only compile them, so that they keep up with the engine and are linted.
  add_library(fuzz_targets OBJECT ${targets})
  target_link_libraries(fuzz_targets PRIVATE kabe_play lua)
  return()
endif()
foreach(source IN LISTS targets)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE kabe_play lua)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
endforeach()
