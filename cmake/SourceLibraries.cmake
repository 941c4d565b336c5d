# Builds the libraries from Debian's sources, for a system that has no packages of them. It defines
# the targets that Dependencies.cmake otherwise finds.

# kabe_library_sources(PACKAGE...)
# Fetches what is missing. Each package's source is then in ${KABE_SOURCES}/PACKAGE.
set(KABE_SOURCES ${PROJECT_SOURCE_DIR}/.cache/sources)
function(kabe_library_sources)
  execute_process(COMMAND ${PROJECT_SOURCE_DIR}/scripts/library-sources ${ARGN} RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR "The sources of these could not be fetched: ${ARGN}")
  endif()
endfunction()

# kabe_source_library(TARGET FOLDER FILE...)
# Makes a static library of these files, with FOLDER as the place of its headers.
function(kabe_source_library target folder)
  list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE files)
  add_library(${target} STATIC EXCLUDE_FROM_ALL ${files})
  target_include_directories(${target} SYSTEM PUBLIC ${folder} ${PROJECT_BINARY_DIR}/library-headers)
  target_compile_options(${target} PRIVATE -w)
  set_target_properties(${target} PROPERTIES C_EXTENSIONS ON EXPORT_COMPILE_COMMANDS OFF)
endfunction()

kabe_library_sources(lua5.4 zlib libpng1.6 giflib expat)
set(headers ${PROJECT_BINARY_DIR}/library-headers)

set(folder ${KABE_SOURCES}/lua5.4/src)
file(GLOB files RELATIVE ${folder} ${folder}/*.c)
list(REMOVE_ITEM files lua.c luac.c)
kabe_source_library(lua ${folder} ${files})
# Debian's luaconf.h wants this for the search path of C modules, which Kabe never loads.
file(CONFIGURE OUTPUT ${headers}/lua5.4-deb-multiarch.h CONTENT "#define DEB_HOST_MULTIARCH \"none\"\n")
# Debian builds its own Lua with this, and carts must find the same functions on every port.
target_compile_definitions(lua PRIVATE LUA_COMPAT_5_3)
kabe_licence(Lua ${KABE_SOURCES}/lua5.4/debian/copyright)

kabe_source_library(zlib ${KABE_SOURCES}/zlib adler32.c compress.c crc32.c deflate.c inffast.c inflate.c
                    inftrees.c trees.c uncompr.c zutil.c)
add_library(ZLIB::ZLIB ALIAS zlib)
kabe_licence(zlib ${KABE_SOURCES}/zlib/LICENSE)

# minizip comes with zlib, under the same licence. Kabe gives it archives in memory, never files.
kabe_source_library(minizip ${KABE_SOURCES}/zlib/contrib minizip/ioapi.c minizip/unzip.c minizip/zip.c)
target_compile_definitions(minizip PRIVATE NOCRYPT NOUNCRYPT USE_FILE32API)
target_link_libraries(minizip PUBLIC zlib)

set(folder ${KABE_SOURCES}/libpng1.6)
file(GLOB files RELATIVE ${folder} ${folder}/png*.c)
list(REMOVE_ITEM files pngtest.c)
kabe_source_library(png ${folder} ${files})
configure_file(${folder}/scripts/pnglibconf.h.prebuilt ${headers}/pnglibconf.h COPYONLY)
target_compile_definitions(png PRIVATE PNG_ARM_NEON_OPT=0)
target_link_libraries(png PUBLIC zlib)
add_library(PNG::PNG ALIAS png)
kabe_licence(libpng ${folder}/LICENSE)

kabe_source_library(gif ${KABE_SOURCES}/giflib dgif_lib.c egif_lib.c gif_err.c gif_hash.c gifalloc.c
                    openbsd-reallocarray.c)
add_library(GIF::GIF ALIAS gif)
kabe_licence(giflib ${KABE_SOURCES}/giflib/COPYING)

set(folder ${KABE_SOURCES}/expat/expat)
kabe_source_library(expat ${folder}/lib xmlparse.c xmlrole.c xmltok.c)
# This is the least that Expat needs: Kabe reads no DTD, and every target is little-endian.
file(CONFIGURE OUTPUT ${headers}/expat_config.h
     CONTENT "#define BYTEORDER 1234\n#define XML_GE 0\n#define XML_CONTEXT_BYTES 1024\n#define XML_POOR_ENTROPY\n")
target_compile_definitions(expat PUBLIC XML_STATIC)
add_library(EXPAT::EXPAT ALIAS expat)
kabe_licence(Expat ${folder}/COPYING)
