# The shared library, `cmake --install`, and the packages that `cpack` makes.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(packaging ${PROJECT_SOURCE_DIR}/packaging)
set(generated ${PROJECT_BINARY_DIR}/packaging)
set(data ${CMAKE_INSTALL_DATADIR})
set(summary "Fantasy console that plays PICO-8 and Lua carts")

# The console layer holds all that the public headers declare, and draws in the layers below it.
add_library(kabe_library SHARED $<TARGET_OBJECTS:kabe_console>)
target_link_libraries(kabe_library PRIVATE kabe_console)
target_include_directories(kabe_library INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(kabe_library PROPERTIES OUTPUT_NAME kabe EXPORT_NAME kabe LINKER_LANGUAGE C
                                              VERSION ${PROJECT_VERSION} SOVERSION 0)

install(TARGETS kabe_library EXPORT kabe)
install(FILES include/kabe.h include/kabe_debug.h TYPE INCLUDE)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/kabe)
install(EXPORT kabe NAMESPACE kabe:: FILE kabe-config.cmake DESTINATION ${package_folder})
write_basic_package_version_file(${generated}/kabe-config-version.cmake
                                 COMPATIBILITY SameMajorVersion)
install(FILES ${generated}/kabe-config-version.cmake DESTINATION ${package_folder})

# kabe.pc finds the header from its own place, so that an unpacked tarball works anywhere.
file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(${packaging}/kabe.pc.in ${generated}/kabe.pc @ONLY)
install(FILES ${generated}/kabe.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
if(NOT KABE_STUDIO)
  return()
endif()

install(TARGETS kabe)
install(FILES ${KABE_LICENCES} DESTINATION ${CMAKE_INSTALL_DOCDIR})
# scripts/package builds the players first.
install(DIRECTORY ${PROJECT_BINARY_DIR}/players DESTINATION ${data}/kabe OPTIONAL)
install(FILES ${packaging}/kabe.6 DESTINATION ${CMAKE_INSTALL_MANDIR}/man6)
install(FILES ${packaging}/kabe.bash DESTINATION ${data}/bash-completion/completions RENAME kabe)
install(FILES ${packaging}/kabe.zsh DESTINATION ${data}/zsh/site-functions RENAME _kabe)
install(FILES ${packaging}/kabe.fish DESTINATION ${data}/fish/vendor_completions.d)
install(FILES ${packaging}/kabe.desktop DESTINATION ${data}/applications)
install(FILES ${packaging}/kabe.xml DESTINATION ${data}/mime/packages)
install(FILES ${packaging}/kabe.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR})

set(CPACK_GENERATOR TGZ)
find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(DPKG_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_FILE_NAME kabe-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY ${summary})
set(CPACK_PACKAGE_DESCRIPTION
    "Kabe has a 128x128 screen, built-in collision, editors and a course in\ngame scripting.")
set(CPACK_PACKAGE_CONTACT "The Kabe project" CACHE STRING "The maintainer that packages name")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
# SDL is loaded only when a window opens, so dpkg-shlibdeps does not see it.
set(CPACK_DEBIAN_PACKAGE_DEPENDS libsdl2-2.0-0)
include(CPack)
