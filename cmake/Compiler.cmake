set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# A fused multiply-add rounds differently, and frames must be the same on every machine.
add_compile_options(-ffp-contract=off)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes
                    -Wvla -Wformat=2 -Wundef -Wwrite-strings -Wpointer-arith -Wfloat-conversion)
# Messages are cut to fit their fields on purpose.
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
  add_compile_options(-Wno-format-truncation)
endif()
if(EMSCRIPTEN)
  set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
  # Lua's errors and yields jump by WebAssembly's own exceptions.
  add_link_options(-sSUPPORT_LONGJMP=wasm)
  # Starting emcc takes longer than compiling most files, so its clang is called with its flags.
  function(kabe_output_of variable)
    execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE output OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    set(${variable} "${output}" PARENT_SCOPE)
  endfunction()
  kabe_output_of(emcc_flags ${CMAKE_C_COMPILER} --cflags -sSUPPORT_LONGJMP=wasm)
  kabe_output_of(llvm_folder em-config LLVM_ROOT)
  kabe_output_of(llvm_version em-config CLANG_ADD_VERSION)
  find_program(EMCC_CLANG NAMES clang-${llvm_version} clang PATHS ${llvm_folder} NO_DEFAULT_PATH
               NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  set(CMAKE_C_COMPILE_OBJECT
      "${EMCC_CLANG} ${emcc_flags} <DEFINES> <INCLUDES> <FLAGS> -o <OBJECT> -c <SOURCE>")
  # Every browser that has those exceptions and DecompressionStream has these too.
  add_compile_options(-msign-ext -mnontrapping-fptoint -mbulk-memory -msimd128)
endif()
# MinGW's own isnan() and isinf() set this one off.
if(MINGW)
  add_compile_options(-Wno-float-conversion)
endif()
if(KABE_STRICT)
  add_compile_options(-Werror)
endif()
if(KABE_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -O1 -g1 -fno-omit-frame-pointer)
  add_link_options(${sanitizers})
endif()
