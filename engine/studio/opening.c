#include "studio/opening.h"

#include "studio/course_screen.h"
#include "studio/launcher.h"
#include "studio/player.h"
#include "ui/languages.h"

Studio *studio_open(const StudioOptions *options)
{
    if (options->mode == STUDIO_GAME)
        return studio_open_game(options);
    Studio *studio = studio_create(options);
    if (!studio)
        return NULL;
    Window *window = studio_window(studio);
    if (options->mode == STUDIO_LAUNCHER)
        return studio_begin(studio, launcher_open(window), launcher_close, language_choose_next);
    if (options->mode == STUDIO_LEARN) {
        Screen *course = course_screen_open(window, options->course, options->lesson, false);
        return studio_begin(studio, course, course_screen_close, language_choose_next);
    }
    PlayerOptions player = {.run = options->run, .edits = options->mode == STUDIO_EDIT};
    return studio_begin(studio, player_open(window, &player), player_close, language_choose_next);
}
