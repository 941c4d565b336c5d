kabe_layer(console USES script cart PRIVATE lua)

# Giving one thread a locale is the one thing that the core asks of the system directly.
target_sources(kabe_console PRIVATE ../ports/locale/c_locale.c)
