#include "studio/profile_view.h"

#include <math.h>
#include <stdio.h>

#include "editors/widgets.h"

enum { MARGIN = 5, UPDATE_COLOUR = THEME_INFO, DRAW_COLOUR = THEME_ACCENT, BAR_COLOUR = 0x2c3558 };
enum { STRIP_GRAPH_WIDTH = 100, TALL_GRAPH_HEIGHT = 80 };

static int frames_longer_than(const Profile *profile, int frames, double seconds)
{
    int count = 0;
    for (int back = 0; back < frames; back++)
        count += profile_seconds(profile_frame(profile, back)) > seconds;
    return count;
}

/* The least of 0.1, 0.2, 0.5, 1, 2, 5... milliseconds that holds nearly every frame on show. A few
 * spikes run past it, so that they do not flatten the rest. */
static double graph_top(const Profile *profile, int frames)
{
    double top = 1e-4;
    int spikes = min_int(frames, profile->noted) / 16;
    for (int step = 0; frames_longer_than(profile, frames, top) > spikes; step++)
        top *= step % 3 == 1 ? 2.5 : 2;
    return top;
}

static void draw_bars(const Profile *profile, Canvas *canvas, Rect plot)
{
    int width = (plot.w + PROFILE_FRAMES - 1) / PROFILE_FRAMES, frames = plot.w / max_int(width, 1);
    double top = graph_top(profile, frames), to_pixels = (plot.h - LINE_HEIGHT) / top;
    canvas_fill(canvas, plot, THEME_WELL);
    canvas_fill(canvas, (Rect){plot.x, plot.y + LINE_HEIGHT, plot.w, 1}, THEME_CONTROL);
    for (int back = 0; back < frames; back++) {
        KabeFrameTime time = profile_frame(profile, back);
        const struct {
            double seconds;
            Colour colour;
        } layers[] = {{profile_seconds(time), THEME_FAINT},
                      {time.update + time.draw, DRAW_COLOUR},
                      {time.update, UPDATE_COLOUR}};
        for (size_t i = 0; i < COUNT_OF(layers); i++) {
            int height = (int)fmin(ceil(layers[i].seconds * to_pixels), plot.h);
            Rect bar = {plot.x + plot.w - (back + 1) * width, plot.y + plot.h - height, width,
                        height};
            canvas_fill(canvas, bar, layers[i].colour);
        }
    }
    canvas_fill(canvas, (Rect){plot.x, plot.y, 7 * LETTER_WIDTH, LINE_HEIGHT}, THEME_WELL);
    letter_printf(canvas, plot.x + 2, plot.y, THEME_FAINT, "%g ms", top * 1000);
}

static void write_at_right(Canvas *canvas, Rect *row, Colour colour, const char *text, int least)
{
    int width = letter_literal(NULL, 0, 0, 0, text);
    letter_literal(canvas, row->x + row->w - width, row->y, colour, text);
    row->w -= max_int(width, least) + LETTER_WIDTH;
}

static void write_time(Canvas *canvas, Rect row, Colour colour, const char *name, double seconds)
{
    char figure[32];
    snprintf(figure, sizeof figure, "%.2f ms", seconds * 1000);
    write_at_right(canvas, &row, THEME_TEXT, figure, 0);
    letter_fitted(canvas, row.x, row.y, row.w, colour, name);
}

static void draw_graph(const Profile *profile, Canvas *canvas, Rect area)
{
    KabeFrameTime last = profile_frame(profile, 0);
    write_time(canvas, ui_cut_bottom(&area, LINE_HEIGHT, 0), DRAW_COLOUR, "draw", last.draw);
    write_time(canvas, ui_cut_bottom(&area, LINE_HEIGHT, 1), UPDATE_COLOUR, "update", last.update);
    draw_bars(profile, canvas, area);
}

static void draw_cost(Canvas *canvas, Rect place, const ProfileRow *row, bool is_line,
                      bool is_roomy)
{
    char figure[32];
    canvas_fill(canvas, (Rect){place.x, place.y, (int)(place.w * row->share), place.h - 1},
                BAR_COLOUR);
    place = (Rect){place.x + 2, place.y, place.w - 4, place.h};
    snprintf(figure, sizeof figure, "%.0f%%", row->share * 100);
    write_at_right(canvas, &place, THEME_TEXT, figure, 4 * LETTER_WIDTH);
    snprintf(figure, sizeof figure, "%.2f ms", row->seconds * 1000);
    if (is_roomy && !is_line)
        write_at_right(canvas, &place, THEME_DIM, figure, 0);
    Rect before = canvas_clip(canvas, place);
    int x = is_line ? letter_literal(canvas, place.x, place.y, THEME_DIM, row->place) + LETTER_WIDTH
                    : place.x;
    letter_literal(canvas, x, place.y, THEME_TEXT, row->name);
    canvas->clip = before;
}

static void draw_list(Canvas *canvas, Rect area, const ProfileList *list, bool of_lines,
                      bool is_roomy)
{
    if (is_roomy) {
        Rect head = ui_cut_top(&area, LINE_HEIGHT, 2);
        int x = letter_text(canvas, head.x, head.y, THEME_ACCENT,
                            of_lines ? "Dearest lines" : "Dearest functions");
        canvas_fill(canvas, (Rect){x + 4, head.y + 6, head.x + head.w - x - 4, 1}, THEME_CONTROL);
    }
    for (int i = 0; i < list->count && area.h >= LINE_HEIGHT; i++)
        draw_cost(canvas, ui_cut_top(&area, LINE_HEIGHT, 0), &list->rows[i], of_lines, is_roomy);
}

void profile_view_draw(const Profile *profile, Canvas *canvas, Rect area)
{
    bool is_roomy = area.h > PROFILE_STRIP_HEIGHT;
    Rect before = canvas_clip(canvas, area);
    canvas_fill(canvas, area, THEME_BACKDROP);
    area = (Rect){area.x + MARGIN, area.y + 2, area.w - 2 * MARGIN, area.h - 2};
    draw_graph(profile, canvas,
               is_roomy ? ui_cut_top(&area, min_int(TALL_GRAPH_HEIGHT, area.h / 3), GAP)
                        : ui_cut_left(&area, STRIP_GRAPH_WIDTH, 2 * MARGIN));
    if (profile->noted == 0) {
        letter_wrapped(canvas, area.x, area.y, area.w, THEME_DIM,
                       "Play on, to see which functions and lines take the time.");
    } else {
        Rect functions = ui_cut_top(&area, is_roomy ? area.h / 2 : 3 * LINE_HEIGHT, 2);
        draw_list(canvas, functions, &profile->functions, false, is_roomy);
        draw_list(canvas, area, &profile->lines, true, is_roomy);
    }
    canvas->clip = before;
}
