kabe_layer(media USES ui cart PRIVATE PNG::PNG GIF::GIF)
