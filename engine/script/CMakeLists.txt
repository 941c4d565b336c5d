kabe_layer(script USES lang cart collide machine PRIVATE lua)
kabe_embed(kabe_script runtime_files ${CMAKE_CURRENT_SOURCE_DIR}/runtime *.lua)
