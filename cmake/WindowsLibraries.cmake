# What a build for Windows needs beyond SourceLibraries.cmake.

# Debian 12 has no iconv for Windows.
set(folder ${PROJECT_SOURCE_DIR}/engine/ports/windows/iconv)
add_library(iconv STATIC ${folder}/iconv.c)
target_include_directories(iconv PUBLIC ${folder})
add_library(Iconv::Iconv ALIAS iconv)

# SDL's own build wants a C++ compiler and takes three minutes. This takes only the parts that
# sdl_config.h names, and reads Windows' header once.
kabe_library_sources(libsdl2)
set(folder ${KABE_SOURCES}/libsdl2)
set(parts . atomic audio audio/directsound audio/dummy audio/wasapi audio/winmm core/windows cpuinfo
    events file filesystem/dummy haptic haptic/dummy hidapi joystick joystick/hidapi
    joystick/windows libm loadso/windows locale locale/dummy misc misc/windows power render
    render/direct3d render/software sensor sensor/dummy stdlib thread thread/windows timer timer/windows
    video video/dummy video/windows video/yuv2rgb)
list(TRANSFORM parts REPLACE "(.+)" "${folder}/src/\\1/*.c")
file(GLOB files RELATIVE ${folder} ${parts})
kabe_source_library(sdl2 ${folder} ${files} src/thread/generic/SDL_syscond.c)
target_include_directories(sdl2 SYSTEM PUBLIC ${folder}/include)
target_compile_options(sdl2 PRIVATE -O1)
target_precompile_headers(sdl2 PRIVATE ${PROJECT_SOURCE_DIR}/cmake/sdl_config.h)
target_link_libraries(sdl2 PUBLIC imm32 ole32 oleaut32 setupapi shell32 uuid version winmm)
add_library(SDL2::SDL2 ALIAS sdl2)
kabe_licence(SDL ${folder}/LICENSE.txt)
kabe_licence("HIDAPI, in SDL" ${folder}/src/hidapi/LICENSE-bsd.txt)
kabe_licence("yuv2rgb, in SDL" ${folder}/src/video/yuv2rgb/LICENSE)
kabe_licence("The MinGW-w64 runtime" /usr/share/doc/mingw-w64-common/copyright)

if(KABE_TESTS)
  kabe_library_sources(cmocka)
  set(folder ${KABE_SOURCES}/cmocka)
  kabe_source_library(cmocka ${folder} src/cmocka.c)
  target_include_directories(cmocka SYSTEM PUBLIC ${folder}/include)
  target_compile_definitions(cmocka PRIVATE HAVE_SIGNAL_H HAVE_INTTYPES_H HAVE_MALLOC_H HAVE_IO_H)
  set(CMOCKA cmocka)
endif()
