/* How SDL is built for Windows: its usual settings, less what Kabe does not use. */
#define HAVE_LIBC 1
#define DECLSPEC /* Nothing is exported. */
#define SDL_DISABLE_IMMINTRIN_H
#define SDL_HAVE_YUV 0
#include "SDL_config.h"

#undef HAVE_WINDOWS_GAMING_INPUT_H
#undef SDL_AUDIO_DRIVER_DISK
#undef SDL_FILESYSTEM_WINDOWS
#undef SDL_HAPTIC_DINPUT
#undef SDL_HAPTIC_XINPUT
#undef SDL_JOYSTICK_RAWINPUT
#undef SDL_JOYSTICK_VIRTUAL
#undef SDL_JOYSTICK_WGI
#undef SDL_POWER_WINDOWS
#undef SDL_SENSOR_WINDOWS
#undef SDL_VIDEO_OPENGL
#undef SDL_VIDEO_OPENGL_EGL
#undef SDL_VIDEO_OPENGL_ES2
#undef SDL_VIDEO_OPENGL_WGL
#undef SDL_VIDEO_RENDER_D3D11
#undef SDL_VIDEO_RENDER_D3D12
#undef SDL_VIDEO_RENDER_OGL
#undef SDL_VIDEO_RENDER_OGL_ES2
#undef SDL_VIDEO_VULKAN

#define SDL_FILESYSTEM_DISABLED 1
#define SDL_HAPTIC_DISABLED 1
#define SDL_POWER_DISABLED 1
#define SDL_SENSOR_DISABLED 1

/* Without the table by which a DLL could take its place, only what Kabe calls is linked. */
#define SDL_dynapi_h_
#define SDL_DYNAMIC_API 0

#include "src/SDL_internal.h"
#include "src/core/windows/SDL_windows.h"
