kabe_port(windows)
target_link_libraries(kabe_windows PUBLIC SDL2::SDL2 shell32)
add_library(kabe_system ALIAS kabe_windows)

add_executable(kabe_terminal terminal/main.c)
set_target_properties(kabe_terminal PROPERTIES OUTPUT_NAME kabe SUFFIX .com
                                               RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The icon is drawn from the paths of kabe.svg, as ImageMagick may have been built to read no SVG.
find_program(IMAGE_MAGICK NAMES magick convert REQUIRED)
file(STRINGS ${PROJECT_SOURCE_DIR}/packaging/kabe.svg shapes REGEX "<path ")
list(TRANSFORM shapes REPLACE ".*fill=\"([^\"]*)\" d=\"([^\"]*)\".*" "fill '\\1' path '\\2'")
list(JOIN shapes " " drawing)
execute_process(COMMAND ${IMAGE_MAGICK} -size 256x256 xc:none +antialias -draw "scale 16,16 ${drawing}"
                        -sample 16x16 "(" +clone -sample 32x32 ")" "(" +clone -sample 48x48 ")"
                        "(" +clone -sample 256x256 ")" -strip ${CMAKE_CURRENT_BINARY_DIR}/kabe.ico)

enable_language(RC)
add_library(kabe_resources OBJECT kabe.rc)
target_include_directories(kabe_resources PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
