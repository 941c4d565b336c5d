kabe_layer(studio USES editors course)
