kabe_layer(editors USES project)
