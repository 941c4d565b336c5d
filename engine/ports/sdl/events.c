#include "ports/sdl/events.h"

#include "ports/system.h"

/* In a Greek layout, for one, Q's place holds a semicolon, so one key does not tell. */
static bool is_latin_layout(void)
{
    SDL_Keycode code = sdl.GetKeyFromScancode(SDL_SCANCODE_F);
    return code > 0 && code < 0x250;
}

static int key_name(SDL_Keycode code)
{
    switch (code) {
    case SDLK_LEFT: return KEY_LEFT;
    case SDLK_RIGHT: return KEY_RIGHT;
    case SDLK_UP: return KEY_UP;
    case SDLK_DOWN: return KEY_DOWN;
    case SDLK_HOME: return KEY_HOME;
    case SDLK_END: return KEY_END;
    case SDLK_PAGEUP: return KEY_PAGE_UP;
    case SDLK_PAGEDOWN: return KEY_PAGE_DOWN;
    case SDLK_KP_ENTER: return KEY_ENTER;
    default: break;
    }
    if (code >= SDLK_F1 && code <= SDLK_F12)
        return KEY_F1 + code - SDLK_F1;
    /* The studio names a key without a name by its place. */
    bool is_foreign = code > ' ' && code != KEY_DELETE && !is_latin_layout();
    return code & SDLK_SCANCODE_MASK || is_foreign ? 0 : code;
}

static UiEvent key_event(const SDL_KeyboardEvent *key)
{
    int modifiers = key->keysym.mod;
    /* Windows reports AltGr, which types characters, as Ctrl and Alt. */
    return (UiEvent){.type = key->type == SDL_KEYDOWN ? UI_KEY_DOWN : UI_KEY_UP,
                     .key = key_name(key->keysym.sym),
                     .position = key->keysym.scancode,
                     .repeat = key->repeat,
                     .ctrl = modifiers & (KMOD_CTRL | KMOD_GUI) && !(modifiers & KMOD_RALT),
                     .shift = modifiers & KMOD_SHIFT};
}

static bool translate_click(const SDL_MouseButtonEvent *click, UiEvent *out)
{
    static const int buttons[] = {[SDL_BUTTON_LEFT] = MOUSE_LEFT,
                                  [SDL_BUTTON_RIGHT] = MOUSE_RIGHT,
                                  [SDL_BUTTON_MIDDLE] = MOUSE_MIDDLE};
    *out = (UiEvent){.type = click->type == SDL_MOUSEBUTTONDOWN ? UI_MOUSE_DOWN : UI_MOUSE_UP,
                     .button = click->button < COUNT_OF(buttons) ? buttons[click->button] : 0,
                     .x = click->x,
                     .y = click->y};
    return out->button;
}

bool events_translate(const SDL_Event *event, UiEvent *out)
{
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: *out = key_event(&event->key); return true;
    case SDL_TEXTINPUT: *out = (UiEvent){.type = UI_TEXT, .text = event->text.text}; return true;
    case SDL_TEXTEDITING:
        *out = (UiEvent){.type = UI_COMPOSING, .text = event->edit.text};
        return true;
    case SDL_MOUSEMOTION:
        *out = (UiEvent){.type = UI_MOUSE_MOVE,
                         .x = event->motion.x,
                         .y = event->motion.y,
                         .moved_x = event->motion.xrel,
                         .moved_y = event->motion.yrel};
        return true;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: return translate_click(&event->button, out);
    case SDL_MOUSEWHEEL: *out = (UiEvent){.type = UI_WHEEL, .wheel = event->wheel.y}; return true;
    case SDL_DROPFILE:
        system_use_slashes(event->drop.file);
        *out = (UiEvent){.type = UI_DROP, .text = event->drop.file};
        return true;
    case SDL_QUIT: *out = (UiEvent){.type = UI_QUIT}; return true;
    default: return false;
    }
}
