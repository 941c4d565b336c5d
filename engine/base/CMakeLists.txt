if(NOT TARGET Iconv::Iconv)
  find_package(Iconv REQUIRED)
endif()
kabe_layer(base PRIVATE Iconv::Iconv)
# Every layer shares the plain types of the public headers, and names other headers from engine/.
target_include_directories(kabe_base PUBLIC ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/engine)
target_link_libraries(kabe_base PUBLIC m)
target_sources(kabe_base PRIVATE ${KABE_WIDE_FONT})
set_source_files_properties(${KABE_WIDE_FONT} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
