# Only a header. Each program links one port, which defines its functions.
add_library(kabe_platform INTERFACE)
target_link_libraries(kabe_platform INTERFACE kabe_base)
