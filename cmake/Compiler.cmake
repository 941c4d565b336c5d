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
  add_compile_options(-sSUPPORT_LONGJMP=wasm)
  add_link_options(-sSUPPORT_LONGJMP=wasm)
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
