if(NOT TARGET cmocka)
  find_library(CMOCKA cmocka REQUIRED)
endif()

include(${PROJECT_SOURCE_DIR}/cmake/PortableTests.cmake)

file(GLOB support CONFIGURE_DEPENDS support/*.c)
kabe_keep_portable(support)
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC support)
target_compile_definitions(test_support PUBLIC KABE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC ${CMOCKA} lua PNG::PNG kabe_cli)

# A program runs on the null port, unless its area names others here.
set(ports_for_editors kabe_sdl kabe_system)
set(ports_for_posix kabe_system)
set(ports_for_windows kabe_system)
set(ports_for_libretro kabe_system)
set(ports_for_sdl kabe_sdl kabe_system)
set(ports_for_sameness kabe_sdl kabe_system)

# AREA/test_NAME.c is a cmocka program; the other C files in AREA are linked into each of them.
file(GLOB programs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.c)
if(NOT TARGET kabe_libretro)
  list(FILTER programs EXCLUDE REGEX ^libretro/)
endif()
if(WIN32) # To save time, only these areas are run again under Wine.
  list(FILTER programs INCLUDE REGEX "^(base|cart|console|export|sameness|sound|studio|windows)/")
else()
  list(FILTER programs EXCLUDE REGEX ^windows/)
endif()
kabe_keep_portable(programs)
if(APPLE) # Its linker cannot wrap malloc().
  list(REMOVE_ITEM programs embedding/test_failing_malloc.c)
endif()
foreach(program IN LISTS programs)
  string(REGEX REPLACE "/test_(.*)\\.c$" ".\\1" name ${program})
  get_filename_component(area ${program} DIRECTORY)
  file(GLOB helpers CONFIGURE_DEPENDS ${area}/*.c)
  list(FILTER helpers EXCLUDE REGEX "/test_[^/]*$")
  kabe_keep_portable(helpers)
  if(helpers AND NOT TARGET ${area}_helpers)
    add_library(${area}_helpers STATIC ${helpers})
    target_link_libraries(${area}_helpers PUBLIC test_support)
  endif()
  add_executable(${name} ${program})
  target_link_libraries(${name} PRIVATE $<TARGET_NAME_IF_EXISTS:${area}_helpers> test_support)
  if(NOT DEFINED ports_for_${area})
    set(ports_for_${area} kabe_null)
  endif()
  target_link_libraries(${name} PRIVATE ${ports_for_${area}})
  add_test(NAME ${name} COMMAND ${name})
endforeach()

if(WIN32)
  add_subdirectory(packages)
  return()
endif()

# These load the core as a frontend does.
if(TARGET kabe_libretro)
  add_dependencies(libretro_helpers kabe_libretro)
  target_include_directories(libretro_helpers SYSTEM PUBLIC ${LIBRETRO_FOLDER})
  target_compile_definitions(libretro_helpers PRIVATE KABE_CORE="$<TARGET_FILE:kabe_libretro>")
  target_link_libraries(libretro_helpers PUBLIC ${CMAKE_DL_LIBS})
endif()

if(TARGET embedding.threads)
  find_package(Threads REQUIRED)
  target_link_libraries(embedding.threads PRIVATE Threads::Threads)
  set_tests_properties(embedding.locale PROPERTIES SKIP_RETURN_CODE 77)
endif()
if(TARGET embedding.failing_malloc)
  target_link_options(embedding.failing_malloc PRIVATE
                      LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)
endif()

# AREA/test_NAME.sh uses the program as a person would. It gets its path as $KABE, and exits
# with 77 to say that it was skipped.
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.sh)
foreach(script IN LISTS scripts)
  string(REGEX REPLACE "/test_(.*)\\.sh$" ".\\1" name ${script})
  add_test(NAME ${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${script})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT KABE=${PROJECT_BINARY_DIR}/kabe
                                          SKIP_RETURN_CODE 77)
endforeach()

# The example sees the public header alone, as a program outside this project would.
add_executable(embed_example ${PROJECT_SOURCE_DIR}/examples/embed.c)
target_include_directories(embed_example PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(embed_example PRIVATE $<LINK_ONLY:kabe_console>)
add_test(NAME examples.embed COMMAND embed_example)
string(REPEAT "\\." 47 left_of_ball)
set_tests_properties(examples.embed PROPERTIES PASS_REGULAR_EXPRESSION
                     "cart: the cart has started\n.*\n${left_of_ball}#######\\.")

add_executable(bench_typing EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/bench/typing.c)
target_link_libraries(bench_typing PRIVATE kabe_studio kabe_null)
