# Run by kabe_embed: writes FILES, named relative to FOLDER, as a C table called SYMBOL.
set(arrays "")
set(rows "")
set(index 0)
foreach(path IN LISTS FILES)
  file(RELATIVE_PATH name ${FOLDER} ${path})
  file(READ ${path} hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(APPEND arrays "static const unsigned char file${index}[] = {${bytes}0};\n")
  string(APPEND rows "    {\"${name}\", (const char *)file${index}, sizeof file${index} - 1},\n")
  math(EXPR index "${index} + 1")
endforeach()
file(WRITE ${OUTPUT}
     "#include \"base/embedded.h\"\n"
     "${arrays}const EmbeddedFile ${SYMBOL}[] = {\n${rows}    {0}};\n")
