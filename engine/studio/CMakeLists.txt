kabe_layer(dev USES console cart collide)
target_include_directories(kabe_dev PUBLIC editors)
kabe_embed(kabe_dev lesson_files ${PROJECT_SOURCE_DIR}/lessons *.lua *.p8 *.csv)
