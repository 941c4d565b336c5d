# Run by kabe_embed: writes FILES, named relative to FOLDER, as a C table called SYMBOL.
# Strings compile many times as fast as lists of numbers.
set(arrays "")
set(rows "")
set(index 0)
foreach(path IN LISTS FILES)
  file(RELATIVE_PATH name ${FOLDER} ${path})
  execute_process(COMMAND od -An -v -to1 ${path}
                  COMMAND sed -e [[s/ *$//]] -e [[s/  */\\/g]] -e [[s/.*/"&"/]]
                  OUTPUT_VARIABLE strings RESULTS_VARIABLE statuses)
  if(NOT statuses STREQUAL "0;0")
    message(FATAL_ERROR "${path} could not be read.")
  endif()
  string(APPEND arrays "static const char file${index}[] = \"\"\n${strings};\n")
  string(APPEND rows "    {\"${name}\", file${index}, sizeof file${index} - 1},\n")
  math(EXPR index "${index} + 1")
endforeach()
file(WRITE ${OUTPUT}
     "#include \"base/embedded.h\"\n#pragma GCC diagnostic ignored \"-Woverlength-strings\"\n"
     "${arrays}const EmbeddedFile ${SYMBOL}[] = {\n${rows}    {0}};\n")
