/* Plays a cart from a string, with files in memory, and keeps what it says. */
#ifndef KABE_PLAY_H
#define KABE_PLAY_H

#include "base/buffer.h"
#include "cart/cart.h"
#include "kabe_debug.h"
#include "testing.h"

enum { PLAY_FILES = 16 };

typedef struct {
    char path[128];
    Buffer bytes;
} PlayFile;

typedef struct {
    Kabe *kabe;
    KabeHost host;   /* the one that the console was made with */
    KabeInput input; /* held during each step */
    KabeStatus status;
    uint32_t seed;
    Buffer printed;  /* by printh, a line each */
    Buffer notices;  /* warnings and hints, as a terminal shows them */
    Buffer error;    /* likewise, once the cart has failed */
    Buffer commands; /* from extcmd: "name argument", a line each */
    PlayFile files[PLAY_FILES];
} Play;

Play *play_create(void);
/* The same with `changes.write` and `changes.overdue` where they are set. The options may be NULL.
 */
Play *play_create_with(KabeHost changes, const KabeOptions *options);
void play_destroy(Play *play);
/* Adds a file for the cart to read. Saved data is kept under "data:" and its name. */
void play_file(Play *play, const char *path, const char *text);
/* NULL if there is none. */
const Buffer *play_find_file(const Play *play, const char *path);

/* These return false if the cart fails. The code becomes test.lua, or that of test.p8, where it
 * starts on line 4. */
bool play_load(Play *play, const char *path);
bool play_load_code(Play *play, Dialect dialect, const char *code);
bool play_frames(Play *play, int frames);

/* A new Play after one frame of the code, whether or not it failed. */
Play *play_code(Dialect dialect, const char *code);
/* Fails the test unless one frame of the code runs and prints exactly this. */
void assert_prints(Dialect dialect, const char *code, const char *printed);
/* Fails the test unless the code fails within one frame, with this in its message. */
void assert_fails(Dialect dialect, const char *code, const char *part);

/* The colour number in screen memory. */
int play_pixel(const Play *play, int x, int y);

/* Reads a whole file of the project, by its path from the root. Fails the test if it cannot. */
Buffer read_project_file(const char *path);

#endif
