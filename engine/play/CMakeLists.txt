kabe_layer(play USES media console PRIVATE ZLIB::ZLIB)
kabe_embed(kabe_play bundled_carts ${PROJECT_SOURCE_DIR}/carts *.p8 *.lua *.png *.csv)
