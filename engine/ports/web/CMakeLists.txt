# kabe_web_core(NAME SOURCE...): links NAME.wasm, for the page in web/NAME. It comes with no
# JavaScript: web/shared/core.ts supplies its imports.
function(kabe_web_core name)
  if(NOT EMSCRIPTEN)
    # The desktop's compiler checks these files too, and so gives clang-tidy their commands.
    add_library(web_${name} OBJECT ${ARGN})
    target_link_libraries(web_${name} PRIVATE kabe_platform lua)
    return()
  endif()
  add_executable(web_${name} ${ARGN} ../null/files.c)
  target_link_libraries(web_${name} PRIVATE kabe_web kabe_cli)
  target_link_options(web_${name} PRIVATE --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH
                      -sTOTAL_STACK=4MB -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0)
  set_target_properties(web_${name} PROPERTIES OUTPUT_NAME ${name} SUFFIX .wasm
                                               RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endfunction()

add_library(kabe_web OBJECT system.c transfer.c turns.c)
target_link_libraries(kabe_web PUBLIC kabe_platform)

kabe_web_core(player player.c)
file(GLOB studio_sources CONFIGURE_DEPENDS studio*.c)
kabe_web_core(studio ${studio_sources})

if(EMSCRIPTEN)
  kabe_licence("musl, in Emscripten" ${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT)
  # WebAssembly has no computed goto, and a plain switch is faster than its imitation.
  target_compile_definitions(lua PRIVATE LUA_USE_JUMPTABLE=0)
  # A page should be small, and no frame of a game waits for these.
  foreach(target kabe_cart kabe_lang kabe_project kabe_course png gif)
    target_compile_options(${target} PRIVATE -Os)
  endforeach()
endif()
