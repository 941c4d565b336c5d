# Gives ${KABE_WIDE_FONT}, the C files of the font for kanji and Hangul. A build that cannot fetch it
# goes on with an empty one, and tries again when it is next configured.
execute_process(COMMAND ${PROJECT_SOURCE_DIR}/scripts/font-source RESULT_VARIABLE failed)
set(KABE_FONT_FOLDER ${PROJECT_SOURCE_DIR}/.cache/galmuri)
set(KABE_WIDE_FONT ${KABE_FONT_FOLDER}/small.c ${KABE_FONT_FOLDER}/large.c)
if(failed)
  message(WARNING "npm could not fetch the font Galmuri, so kanji and Hangul will be drawn as boxes.")
  set(KABE_WIDE_FONT ${PROJECT_BINARY_DIR}/empty_font.c)
  file(CONFIGURE OUTPUT ${KABE_WIDE_FONT}
       CONTENT "#include \"base/wide_font.h\"\nconst WideFont wide_font_small, wide_font_large;\n")
else()
  kabe_licence(Galmuri ${KABE_FONT_FOLDER}/LICENSE.txt)
endif()
