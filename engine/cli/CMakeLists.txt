kabe_layer(cli USES studio)
