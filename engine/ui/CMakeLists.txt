kabe_layer(ui USES platform)

find_program(MSGFMT msgfmt REQUIRED)
file(GLOB translations CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/po/*.po)
foreach(po IN LISTS translations)
  get_filename_component(language ${po} NAME_WE)
  set(mo ${CMAKE_CURRENT_BINARY_DIR}/${language}.mo)
  add_custom_command(OUTPUT ${mo} DEPENDS ${po} VERBATIM
                     COMMAND ${MSGFMT} --check-format --no-hash --endianness=little -o ${mo} ${po})
  list(APPEND catalogues ${mo})
endforeach()
kabe_embed_files(kabe_ui language_catalogues ${CMAKE_CURRENT_BINARY_DIR} ${catalogues})
