#include "studio/player_keys.h"

#include "platform/platform.h"

static void on_escape(PlayerKeys *keys, Notices *notices)
{
    if (keys->shows_help)
        keys->shows_help = false;
    else if (keys->shows_prompt)
        keys->shows_prompt = false;
    else if (notices->card_count > 0)
        notices_dismiss_card(notices);
    else if (keys->can_leave)
        keys->requests |= REQUEST_LEAVE;
    else if (keys->paused)
        keys->paused = false;
    else
        keys->requests |= REQUEST_MENU;
}

static void restart(PlayerKeys *keys, bool replays)
{
    keys->replays_on_save = replays;
    keys->requests |= replays ? REQUEST_REPLAY : REQUEST_RESTART;
}

static void step(PlayerKeys *keys, int frames)
{
    keys->paused = true;
    keys->steps += frames;
}

static void on_key(PlayerKeys *keys, Notices *notices, const UiEvent *event)
{
    if (event->key > KEY_F1)
        keys->shows_help = false;
    switch (event->key) {
    case KEY_ESCAPE: on_escape(keys, notices); break;
    case KEY_F1: keys->shows_help = !keys->shows_help; break;
    case KEY_EDITORS: keys->requests |= REQUEST_EDIT; break;
    case KEY_F3: keys->shows_overlay = !keys->shows_overlay; break;
    case KEY_F4:
        keys->shows_prompt = !keys->shows_prompt;
        keys->paused |= keys->shows_prompt;
        break;
    case KEY_F5: restart(keys, false); break;
    case KEY_F6: restart(keys, true); break;
    case KEY_F7:
        step(keys, -1);
        keys->is_rewinding = true;
        keys->rewinding_since = platform_now();
        break;
    case KEY_F8:
        keys->paused = !keys->paused;
        keys->shows_prompt = false;
        break;
    case KEY_F9: step(keys, 1); break;
    case KEY_F10: keys->requests |= REQUEST_SCREENSHOT; break;
    case KEY_F12: keys->requests |= REQUEST_CLIP; break;
    case 'r':
        if (event->ctrl)
            restart(keys, event->shift);
        break;
    case 'e':
        if (event->ctrl)
            keys->requests |= REQUEST_EDIT | REQUEST_CODE;
        break;
    case 'c':
        if (event->ctrl)
            keys->requests |= REQUEST_COPY;
        break;
    default: break;
    }
}

void player_keys_event(PlayerKeys *keys, Notices *notices, const UiEvent *event)
{
    if (event->type == UI_KEY_DOWN && (!event->repeat || event->key == KEY_F9))
        on_key(keys, notices, event);
    if ((event->type == UI_KEY_UP && event->key == KEY_F7) || event->type == UI_FOCUS_LOST)
        keys->is_rewinding = false;
    if (event->type == UI_QUIT)
        keys->requests |= REQUEST_QUIT;
}

bool player_keys_take(PlayerKeys *keys, PlayerRequest request)
{
    bool requested = keys->requests & request;
    keys->requests &= ~request;
    return requested;
}
