kabe_layer(media USES ui cart PRIVATE GIF::GIF minizip ZLIB::ZLIB)
