kabe_layer(course USES project)
kabe_embed(kabe_course lesson_files ${PROJECT_SOURCE_DIR}/lessons *.lua *.p8 *.csv)
