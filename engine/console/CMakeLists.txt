kabe_layer(console USES script cart PRIVATE lua)
