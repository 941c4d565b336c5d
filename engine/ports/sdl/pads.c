#include "ports/sdl/pads.h"

static int pad_button(int button)
{
    switch (button) {
    case SDL_CONTROLLER_BUTTON_A: return PAD_A;
    case SDL_CONTROLLER_BUTTON_B: return PAD_B;
    case SDL_CONTROLLER_BUTTON_X: return PAD_X;
    case SDL_CONTROLLER_BUTTON_Y: return PAD_Y;
    case SDL_CONTROLLER_BUTTON_BACK: return PAD_BACK;
    case SDL_CONTROLLER_BUTTON_START: return PAD_START;
    case SDL_CONTROLLER_BUTTON_DPAD_LEFT: return PAD_LEFT;
    case SDL_CONTROLLER_BUTTON_DPAD_RIGHT: return PAD_RIGHT;
    case SDL_CONTROLLER_BUTTON_DPAD_UP: return PAD_UP;
    case SDL_CONTROLLER_BUTTON_DPAD_DOWN: return PAD_DOWN;
    default: return -1;
    }
}

/* A device without buttons, such as a laptop's accelerometer, is no pad. */
static bool open_pad(int index)
{
    if (sdl.IsGameController(index))
        return sdl.GameControllerOpen(index);
    SDL_Joystick *joystick = sdl.JoystickOpen(index);
    bool has_buttons = joystick && sdl.JoystickNumButtons(joystick) > 0;
    if (joystick && !has_buttons)
        sdl.JoystickClose(joystick);
    return has_buttons;
}

static void close_pad(SDL_JoystickID id)
{
    SDL_GameController *controller = sdl.GameControllerFromInstanceID(id);
    SDL_Joystick *joystick = sdl.JoystickFromInstanceID(id);
    if (controller)
        sdl.GameControllerClose(controller);
    else if (joystick)
        sdl.JoystickClose(joystick);
}

/* Most pads that SDL does not know put the four face buttons first, and Start tenth or last. */
static int guessed_button(SDL_JoystickID id, int button)
{
    static const int face[] = {PAD_A, PAD_B, PAD_X, PAD_Y};
    if (button < (int)COUNT_OF(face))
        return face[button];
    int last = sdl.JoystickNumButtons(sdl.JoystickFromInstanceID(id)) - 1;
    return button == min_int(last, 9) ? PAD_START : -1;
}

static void send_button(Studio *studio, int pad, int button, bool down)
{
    studio_event(studio,
                 &(UiEvent){.type = down ? UI_PAD_DOWN : UI_PAD_UP, .pad = pad, .button = button});
}

static void send_axis(Studio *studio, int pad, int axis, int tilt)
{
    studio_event(studio,
                 &(UiEvent){.type = UI_PAD_STICK, .pad = pad, .button = axis, .tilt = tilt});
}

static void send_hat(Studio *studio, int pad, int hat)
{
    send_button(studio, pad, PAD_LEFT, hat & SDL_HAT_LEFT);
    send_button(studio, pad, PAD_RIGHT, hat & SDL_HAT_RIGHT);
    send_button(studio, pad, PAD_UP, hat & SDL_HAT_UP);
    send_button(studio, pad, PAD_DOWN, hat & SDL_HAT_DOWN);
}

/* SDL also reports a controller that it knows as a plain joystick. */
static void pass_on_joystick(Studio *studio, const SDL_Event *event)
{
    SDL_JoystickID id = event->jaxis.which;
    if (sdl.GameControllerFromInstanceID(id))
        return;
    if (event->type == SDL_JOYAXISMOTION)
        send_axis(studio, id, event->jaxis.axis, event->jaxis.value);
    else if (event->type != SDL_JOYHATMOTION)
        send_button(studio, id, guessed_button(id, event->jbutton.button), event->jbutton.state);
    else if (event->jhat.hat == 0)
        send_hat(studio, id, event->jhat.value);
}

void pads_pass_on(Studio *studio, const SDL_Event *event)
{
    int which = event->jdevice.which;
    switch (event->type) {
    case SDL_JOYDEVICEADDED:
        if (open_pad(which))
            studio_event(studio, &(UiEvent){.type = UI_PAD_ADDED,
                                            .pad = sdl.JoystickGetDeviceInstanceID(which)});
        break;
    case SDL_JOYDEVICEREMOVED:
        close_pad(which);
        studio_event(studio, &(UiEvent){.type = UI_PAD_REMOVED, .pad = which});
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        send_button(studio, event->cbutton.which, pad_button(event->cbutton.button),
                    event->cbutton.state);
        break;
    case SDL_CONTROLLERAXISMOTION:
        send_axis(studio, event->caxis.which, event->caxis.axis, event->caxis.value);
        break;
    case SDL_JOYBUTTONDOWN:
    case SDL_JOYBUTTONUP:
    case SDL_JOYAXISMOTION:
    case SDL_JOYHATMOTION: pass_on_joystick(studio, event); break;
    default: break;
    }
}
