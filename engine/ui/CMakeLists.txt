kabe_layer(ui USES platform)
