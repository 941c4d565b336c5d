# kabe_layer(NAME [USES layer...] [PRIVATE library...])
# Makes the library kabe_NAME from the C files under the current folder. scripts/check-layers sees
# to it that a layer includes only what stands above it.
function(kabe_layer name)
  cmake_parse_arguments(ARG "" "" "USES;PRIVATE" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
  list(TRANSFORM ARG_USES PREPEND kabe_)
  add_library(kabe_${name} STATIC ${sources})
  target_link_libraries(kabe_${name} PUBLIC ${ARG_USES} PRIVATE ${ARG_PRIVATE})
endfunction()

# kabe_embed(TARGET SYMBOL FOLDER GLOB...)
# Compiles the matching files into TARGET as `const EmbeddedFile SYMBOL[]`; see base/embedded.h.
function(kabe_embed target symbol folder)
  list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE globs)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${globs})
  kabe_embed_files(${target} ${symbol} ${folder} ${files})
endfunction()

# kabe_embed_files(TARGET SYMBOL FOLDER FILE...)
# The same for files that may not have been built yet.
function(kabe_embed_files target symbol folder)
  set(files ${ARGN})
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
  set(script ${PROJECT_SOURCE_DIR}/cmake/EmbedFiles.cmake)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DSYMBOL=${symbol} -DFOLDER=${folder} "-DFILES=${files}"
            -DOUTPUT=${output} -P ${script}
    DEPENDS ${files} ${script}
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
endfunction()
