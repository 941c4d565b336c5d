# The scripts that scripts/test-packages runs, on what scripts/package has made.
set(dist ${PROJECT_SOURCE_DIR}/dist)
set(unpacked "${CMAKE_CURRENT_BINARY_DIR}/Kabe für 子供")
set(environment KABE=${CMAKE_CURRENT_SOURCE_DIR}/kabe-in-wine KABE_PACKAGE=${unpacked}
                KABE_LINUX=${PROJECT_SOURCE_DIR}/build/kabe KABE_CORE=${dist}/kabe_libretro.so
                KABE_DIST=${dist} KABE_VERSION=${PROJECT_VERSION}
                KABE_WINE=${CMAKE_CURRENT_SOURCE_DIR}/in-wine)

file(MAKE_DIRECTORY ${unpacked})
add_test(NAME packages.unpack WORKING_DIRECTORY ${unpacked}
         COMMAND ${CMAKE_COMMAND} -E tar xf ${dist}/kabe-${PROJECT_VERSION}-windows.zip)
set_tests_properties(packages.unpack PROPERTIES FIXTURES_SETUP unpacked)

# These were written for Linux, and hold on Windows as they stand.
set(scripts course/test_course_window.sh editors/test_window.sh window/test_live_loop.sh)
file(GLOB own CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/tests *.sh)
foreach(script IN LISTS scripts own)
  string(REGEX REPLACE "/(test_)?(.*)\\.sh$" ".\\2" name ${script})
  set(path ${PROJECT_SOURCE_DIR}/tests/${script})
  add_test(NAME ${name} COMMAND bash ${path})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" FIXTURES_REQUIRED unpacked)
  file(STRINGS ${path} opens_a_window REGEX "support/window\\.sh")
  if(opens_a_window)
    set_tests_properties(${name} PROPERTIES RESOURCE_LOCK display)
  endif()
endforeach()
