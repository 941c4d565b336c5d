/* The port for browsers. It runs in a worker, with the null port's files in memory.
 * web/shared/core.ts is the other side of everything that is declared here. */
#ifndef KABE_WEB_H
#define KABE_WEB_H

#include "studio/studio.h"

#ifdef __wasm__
#define WEB_EXPORT __attribute__((used, visibility("default")))
#define WEB_IMPORT(name) __attribute__((import_module("page"), import_name(#name)))
#else
#define WEB_EXPORT
#define WEB_IMPORT(name)
#endif

/* What the page does for the port. Pointers last only during the call. */

WEB_IMPORT(now) double page_now(void);
WEB_IMPORT(seed) uint32_t page_seed(void);
WEB_IMPORT(date) double page_date(void); /* seconds since 1970 began */
WEB_IMPORT(zone) int page_zone(void);
WEB_IMPORT(log) void page_log(int stream, const char *text, size_t size);
WEB_IMPORT(copy) void page_copy(const char *text);
WEB_IMPORT(handOver) void page_hand_over(const char *path);
WEB_IMPORT(file) void page_file(const char *path, const void *bytes, size_t size);
/* A frame is its visible layers, its error if it has one, and then page_frame(). */
WEB_IMPORT(layer)
void page_layer(bool is_tools, const Colour *pixels, int width, int height, int x, int y,
                int shown_width, int shown_height);
WEB_IMPORT(error)
void page_error(const char *file, int line, const char *text, const char *fix, const char *excerpt,
                int column, int width, const char *calls);
WEB_IMPORT(frame)
void page_frame(const int16_t *samples, size_t count, const char *title, int pointer,
                bool toggles_full_screen, bool reads_text, double due);

/* What the page may call */

/* Room for the bytes and texts that it passes. */
WEB_EXPORT void *web_allocate(size_t size);
WEB_EXPORT void web_free(void *bytes);
WEB_EXPORT void web_set_clipboard(const char *text);

/* These return NULL, or why they failed. Writing makes the file's folder too. */
WEB_EXPORT const char *web_write_file(const char *path, const void *bytes, size_t size);
WEB_EXPORT const char *web_remove_file(const char *path);
/* Gives page_file() this file. */
WEB_EXPORT const char *web_read_file(const char *path);
/* Gives page_file() each file that has changed since the stamp, or all for 0. Returns the stamp to
 * pass the next time. */
WEB_EXPORT double web_files_since(double stamp);

/* The fields of a UiEvent. */
WEB_EXPORT void web_event(int type, int key, int position, bool repeat, bool ctrl, bool shift,
                          int x, int y, int button, int wheel, const char *text, int moved_x,
                          int moved_y, int pad, int tilt);
/* Runs what is due at `now`, the time of a refresh of the display, and shows a frame. A slow tick
 * shows further ones meanwhile. Returns false once the studio has ended. */
WEB_EXPORT bool web_turn(double now, int width, int height, int refresh_rate);
/* Returns the studio's exit status. */
WEB_EXPORT int web_close(void);

/* For a page's own C files */

/* Closes any studio, and opens the one that events and turns go to. */
bool web_open(Studio *(*open)(const StudioOptions *), StudioOptions options);
/* That studio, or NULL. */
Studio *web_studio(void);

#endif
