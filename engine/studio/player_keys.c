/* What the user's events mean while a cart plays. */
#include <stdio.h>

#include "ports/posix/clock.h"
#include "studio/player.h"

static void on_escape(Player *player)
{
    if (player->shows_help)
        player->shows_help = false;
    else if (player->shows_prompt)
        player->shows_prompt = false;
    else if (player->notice_count > 0)
        player->notice_until = clock_now();
    else if (player->can_leave)
        player->wishes |= WISH_LEAVE;
    else if (player->paused)
        player->paused = false;
    else
        player->wishes |= WISH_MENU;
}

static void restart(Player *player, bool replays)
{
    player->replays_on_save = replays;
    player->wishes |= replays ? WISH_REPLAY : WISH_RESTART;
}

static void step(Player *player, int frames)
{
    player->paused = true;
    player->steps += frames;
}

static void on_key(Player *player, const UiEvent *event)
{
    if (event->key > KEY_F1)
        player->shows_help = false;
    switch (event->key) {
    case KEY_ESCAPE: on_escape(player); break;
    case KEY_F1: player->shows_help = !player->shows_help; break;
    case KEY_EDITORS: player->wishes |= WISH_EDIT; break;
    case KEY_F3: player->shows_overlay = !player->shows_overlay; break;
    case KEY_F4:
        player->shows_prompt = !player->shows_prompt;
        player->paused |= player->shows_prompt;
        break;
    case KEY_F5: restart(player, false); break;
    case KEY_F6: restart(player, true); break;
    case KEY_F7:
        step(player, -1);
        player->rewinding_since = clock_now();
        break;
    case KEY_F8:
        player->paused = !player->paused;
        player->shows_prompt = false;
        break;
    case KEY_F9: step(player, 1); break;
    case KEY_F10: player->wishes |= WISH_SCREENSHOT; break;
    case KEY_F12: player->wishes |= WISH_CLIP; break;
    case 'r':
        if (event->ctrl)
            restart(player, event->shift);
        break;
    case 'c':
        if (event->ctrl && player->to_copy.size > 0) {
            window_copy(player->window, player->to_copy.data);
            player_flash(player, "Copied");
        }
        break;
    default: break;
    }
}

void player_event(Screen *screen, const UiEvent *event)
{
    Player *player = (Player *)screen;
    Panel *panel = player->panel;
    if (panel && panel->event && panel->event(panel, event))
        return;
    if (player->shows_prompt && prompt_event(&player->prompt, event))
        player->wishes |= WISH_EVALUATE;
    if (event->type == UI_KEY_DOWN && (!event->repeat || event->key == KEY_F9))
        on_key(player, event);
    if (event->type == UI_KEY_UP && event->key == KEY_F7)
        player->rewinding_since = 0;
    if (event->type == UI_QUIT)
        player->wishes |= WISH_QUIT;
    if (event->type == UI_DROP && !panel) {
        snprintf(player->dropped, sizeof player->dropped, "%s", event->text);
        player->wishes |= WISH_OPEN;
    }
}
