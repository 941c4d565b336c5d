kabe_port(null)
