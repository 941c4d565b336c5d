/* SDL is loaded when a window opens. Linking it would make every headless run load the system's
 * display and sound libraries too, which takes longer than most runs do. */
#ifndef KABE_SDL_H
#define KABE_SDL_H

#define SDL_MAIN_HANDLED
#define SDL_DISABLE_IMMINTRIN_H
#include <SDL.h>

// clang-format off
#define SDL_FUNCTIONS(X) \
    X(Init) X(InitSubSystem) X(Quit) X(GetError) X(SetHint) X(free) X(GetCurrentVideoDriver) \
    X(GetDisplayUsableBounds) X(GetCurrentDisplayMode) X(GetWindowDisplayIndex) \
    X(CreateWindow) X(DestroyWindow) X(SetWindowTitle) X(GetWindowSize) X(SetWindowSize) \
    X(GetWindowPosition) X(SetWindowPosition) X(SetWindowMinimumSize) X(GetWindowFlags) \
    X(SetWindowFullscreen) X(ShowCursor) X(CreateRenderer) X(DestroyRenderer) \
    X(GetRendererOutputSize) X(SetRenderDrawColor) X(RenderClear) X(RenderCopy) X(RenderPresent) \
    X(CreateTexture) X(DestroyTexture) X(UpdateTexture) X(SetTextureBlendMode) \
    X(PollEvent) X(JoystickGetDeviceInstanceID) X(GameControllerOpen) X(GameControllerClose) \
    X(GameControllerFromInstanceID) X(OpenAudioDevice) X(CloseAudioDevice) X(PauseAudioDevice) \
    X(QueueAudio) X(GetQueuedAudioSize) X(SetClipboardText) X(GetClipboardText) \
    X(SetRelativeMouseMode) X(GetKeyFromScancode) X(StartTextInput) X(StopTextInput) \
    X(AddEventWatch) X(DelEventWatch) X(SetTextInputRect) \
    X(EnableScreenSaver) X(DisableScreenSaver) X(QuitSubSystem) X(GetAudioDeviceStatus) \
    X(IsGameController) X(JoystickOpen) X(JoystickClose) \
    X(JoystickNumButtons) X(JoystickFromInstanceID) X(OpenURL)
// clang-format on

/* `sdl.Init(...)` is SDL_Init(...). */
typedef struct {
#define SDL_POINTER(name) __typeof__(SDL_##name) *name; // NOLINT(bugprone-macro-parentheses)
    SDL_FUNCTIONS(SDL_POINTER)
#undef SDL_POINTER
} Sdl;

extern Sdl sdl;

/* Returns NULL, or why SDL cannot be used. */
const char *sdl_load(void);

#endif
