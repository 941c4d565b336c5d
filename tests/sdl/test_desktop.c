/* The SDL port's devices, through SDL's own virtual ones. */
#define _XOPEN_SOURCE 700

#include <stdlib.h>
#include <string.h>

#include "kabe.h"
#include "platform/platform.h"
#include "ports/sdl/desktop.h"
#include "ports/system.h"
#include "scratch.h"
#include "testing.h"

/* Declares one of SDL's functions that only a test needs. */
#define LOAD_SDL(name)                                                                             \
    __typeof__(SDL_##name) *name; /* NOLINT(bugprone-macro-parentheses) */                         \
    assert_null(system_find_sdl_function("SDL_" #name, (void **)&(name)))

static void turn(Desktop *desktop, int turns)
{
    while (turns-- > 0) {
        system_sleep_until(studio_due(desktop->studio));
        assert_true(desktop_turn(desktop));
    }
}

static void open_cart(Desktop *desktop, const char *code)
{
    assert_null(platform_write("game.lua", code, strlen(code)));
    StudioOptions options = {.mode = STUDIO_PLAY, .run = run_options_default("game.lua")};
    assert_null(desktop_open(desktop, studio_open, &options));
    turn(desktop, 2);
}

static const char shows_buttons[] =
    "function _update60() extcmd('set_title', (btn() & 63) .. ' ' .. (btn() >> 8) .. ';') end";

static void assert_buttons(Desktop *desktop, const char *buttons)
{
    turn(desktop, 3);
    assert_contains(buffer_text(&desktop->display.title), buttons);
}

static void controllers_come_and_go(void **state)
{
    (void)state;
    Desktop desktop;
    open_cart(&desktop, shows_buttons);
    LOAD_SDL(JoystickAttachVirtual);
    LOAD_SDL(JoystickDetachVirtual);
    LOAD_SDL(JoystickSetVirtualButton);
    LOAD_SDL(JoystickSetVirtualAxis);
    int first = JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 2, 15, 0);
    int second = JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 2, 15, 0);
    turn(&desktop, 1);
    JoystickSetVirtualButton(sdl.JoystickOpen(first), SDL_CONTROLLER_BUTTON_A, 1);
    JoystickSetVirtualButton(sdl.JoystickOpen(first), SDL_CONTROLLER_BUTTON_DPAD_UP, 1);
    JoystickSetVirtualAxis(sdl.JoystickOpen(second), SDL_CONTROLLER_AXIS_LEFTX, -30000);
    assert_buttons(&desktop, "20 1;");
    JoystickDetachVirtual(first);
    assert_buttons(&desktop, "0 1;");
    desktop_close(&desktop);
}

static void a_pad_that_sdl_does_not_know_plays(void **state)
{
    (void)state;
    Desktop desktop;
    open_cart(&desktop, shows_buttons);
    LOAD_SDL(JoystickAttachVirtual);
    LOAD_SDL(JoystickSetVirtualButton);
    LOAD_SDL(JoystickSetVirtualHat);
    JoystickAttachVirtual(SDL_JOYSTICK_TYPE_UNKNOWN, 3, 0, 0); /* an accelerometer */
    int pad = JoystickAttachVirtual(SDL_JOYSTICK_TYPE_UNKNOWN, 2, 10, 1);
    assert_false(sdl.IsGameController(pad));
    turn(&desktop, 1);
    JoystickSetVirtualButton(sdl.JoystickOpen(pad), 1, 1);
    JoystickSetVirtualHat(sdl.JoystickOpen(pad), 0, SDL_HAT_RIGHTDOWN);
    assert_buttons(&desktop, "42 0;");
    desktop_close(&desktop);
}

static void a_dropped_cart_runs(void **state)
{
    (void)state;
    Desktop desktop;
    open_cart(&desktop, "function _draw() end");
    assert_null(platform_write("dropped.lua", "cls()", 5));
    LOAD_SDL(PushEvent);
    LOAD_SDL(strdup);
    PushEvent(&(SDL_Event){.drop = {.type = SDL_DROPFILE, .file = strdup("dropped.lua")}});
    turn(&desktop, 2);
    assert_contains(buffer_text(&desktop.display.title), "dropped");
    desktop_close(&desktop);
}

static void the_screensaver_and_text_input_follow_the_screen(void **state)
{
    (void)state;
    Desktop desktop;
    open_cart(&desktop, "function _draw() end");
    LOAD_SDL(PushEvent);
    LOAD_SDL(IsScreenSaverEnabled);
    LOAD_SDL(IsTextInputActive);
    assert_false(IsScreenSaverEnabled() || IsTextInputActive());
    PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.sym = SDLK_F4}});
    turn(&desktop, 2);
    assert_true(IsScreenSaverEnabled() && IsTextInputActive());
    desktop_close(&desktop);
}

static void sound_returns_after_its_device_is_lost(void **state)
{
    (void)state;
    Desktop desktop;
    open_cart(&desktop, "poke(0x3200, 33, 14) poke(0x3241, 255) function _update() sfx(0, 0) end");
    assert_int_equal(sdl.GetAudioDeviceStatus(desktop.speaker.device), SDL_AUDIO_PLAYING);
    sdl.CloseAudioDevice(desktop.speaker.device);
    assert_int_equal(sdl.GetAudioDeviceStatus(desktop.speaker.device), SDL_AUDIO_STOPPED);
    system_sleep_until(desktop.speaker.retry_at);
    turn(&desktop, 2);
    assert_int_equal(sdl.GetAudioDeviceStatus(desktop.speaker.device), SDL_AUDIO_PLAYING);
    desktop_close(&desktop);
}

/* SDL leaves this in the system's D-Bus library. */
KABE_API const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void)
{
    return "leak:libdbus";
}

int main(void)
{
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(controllers_come_and_go),
        cmocka_unit_test(a_pad_that_sdl_does_not_know_plays),
        cmocka_unit_test(a_dropped_cart_runs),
        cmocka_unit_test(the_screensaver_and_text_input_follow_the_screen),
        cmocka_unit_test(sound_returns_after_its_device_is_lost),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
