kabe_layer(course USES project)
kabe_embed(kabe_course lesson_files ${PROJECT_SOURCE_DIR}/lessons *.lua *.md *.p8 *.csv)
kabe_embed(kabe_course lesson_template ${CMAKE_CURRENT_SOURCE_DIR}/template *.lua *.md)
