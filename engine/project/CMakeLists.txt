kabe_layer(project USES play)
kabe_embed(kabe_project starter_files ${CMAKE_CURRENT_SOURCE_DIR}/starter *.p8 *.lua)
kabe_embed(kabe_project pico8_files ${CMAKE_CURRENT_SOURCE_DIR}/pico8 *.lua)
