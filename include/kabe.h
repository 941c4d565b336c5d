/* Kabe, a fantasy console, as a library.
 *
 * Create a console, load a cart, then call kabe_step() kabe_frame_rate() times a second and show
 * kabe_pixels() and play kabe_samples() after each. The console opens no file and reads no clock:
 * a frame depends on the cart, the seed, the date and the input alone, and not on the locale.
 * Consoles are independent, so each may live on its own thread, with a stack of KABE_STACK_SIZE
 * bytes to spare. All text is UTF-8.
 *
 * Structs may gain fields at their end: initialise them with {0} or designated initialisers. */
#ifndef KABE_H
#define KABE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#define KABE_API __attribute__((visibility("default")))
#else
#define KABE_API
#endif

#define KABE_VERSION "0.1.0"

enum { KABE_WIDTH = 128, KABE_HEIGHT = 128, KABE_SAMPLE_RATE = 22050, KABE_PLAYERS = 8 };

/* The stack that loading or stepping any cart may need, beyond what the host uses itself. */
enum { KABE_STACK_SIZE = 4 << 20 };

typedef struct Kabe Kabe;

/* Input */

enum {
    KABE_LEFT = 1,
    KABE_RIGHT = 2,
    KABE_UP = 4,
    KABE_DOWN = 8,
    KABE_O = 16,
    KABE_X = 32,
    KABE_PAUSE = 64
};

/* What is held down during one frame. */
typedef struct {
    uint8_t buttons[KABE_PLAYERS];
    int16_t mouse_x, mouse_y; /* in console pixels */
    uint8_t mouse_buttons;    /* 1 left, 2 right, 4 middle */
    int8_t wheel;             /* steps since the last frame; up is positive */
    uint8_t keys[32];         /* one bit for each USB HID key code, lowest bit first */
    char typed[16];           /* text typed since the last frame, ending in a zero byte */
} KabeInput;

typedef struct {
    int64_t seconds; /* since 1970 began, in UTC */
    int zone;        /* the seconds by which local time is ahead of UTC */
} KabeDate;

/* Messages */

typedef enum { KABE_ERROR, KABE_WARNING, KABE_HINT } KabeSeverity;

/* Something to tell the cart's author. Parts that do not apply are empty or zero. */
typedef struct {
    KabeSeverity severity;
    char file[512];
    int line;          /* from 1 */
    char text[512];    /* the cause */
    char fix[256];     /* what would probably mend it */
    char excerpt[512]; /* the line itself, or the part of it round the place */
    int column, width; /* the place in the excerpt, in characters from 1 */
    char calls[1024];  /* the calls that led there, innermost first, one a line */
} KabeMessage;

/* The host */

/* Why a file is wanted, so that the host can decide where it may come from. */
typedef enum {
    KABE_FILE_CART,    /* the path given to kabe_load() */
    KABE_FILE_INCLUDE, /* named by #include */
    KABE_FILE_BESIDE,  /* main.lua and assets, or named by require, load or reload */
    KABE_FILE_DATA     /* saved data: the path is relative to the host's data folder */
} KabeFileUse;

/* Reading this name in a folder, as a KABE_FILE_BESIDE, asks for the folder's names: one a line,
 * with a slash after each folder. ls() does that. */
#define KABE_LISTING_NAME "*"

/* How the path of a KABE_FILE_DATA starts. The console reads back only the first two kinds. */
#define KABE_CARTDATA_PREFIX "cartdata/"
#define KABE_CSTORE_PREFIX "cstore/"
#define KABE_LOG_PREFIX "logs/"
/* Reading this and a frame's number asks for the user's clipboard, after a Ctrl+V in that frame. It
 * has the form of a file so that a host's recording can keep it like any other. */
#define KABE_PASTED_PREFIX "pasted/"

typedef enum { KABE_READ_OK, KABE_READ_MISSING, KABE_READ_FOLDER, KABE_READ_FAILED } KabeRead;

typedef struct {
    void *bytes; /* from malloc(); the console frees it */
    size_t size;
    char why[256]; /* for KABE_READ_FAILED */
} KabeFile;

/* What the console may ask of the program round it. Every function may be NULL. From inside one,
 * its console refuses to load, step, snapshot, restore or be destroyed, and changes nothing. */
typedef struct {
    void *user;
    KabeRead (*read)(void *user, KabeFileUse use, const char *path, KabeFile *file);
    /* Replaces, or appends to, a KABE_FILE_DATA file. Returns NULL, or why it failed. */
    const char *(*write)(void *user, const char *path, const void *bytes, size_t size, bool append);
    /* One line from printh(), without its newline. */
    void (*print)(void *user, const char *text, size_t size);
    /* A warning or a hint. The cart goes on. */
    void (*notice)(void *user, const KabeMessage *message);
    /* A request by extcmd(), such as "screen" or "set_title". The argument may be empty. */
    void (*command)(void *user, const char *name, const char *argument);
    /* Called inside kabe_step() soon after kabe_interrupt(), and very often if the console polls.
     * It may call kabe_pixels() and kabe_cancel(). Returns NULL to let the frame go on, or why it
     * must stop; that becomes the cart's error. */
    const char *(*overdue)(void *user);
} KabeHost;

/* The console */

typedef enum {
    KABE_RUNNING,
    KABE_ENDED,  /* the cart has nothing more to do; its picture stays and its sound plays out */
    KABE_QUIT,   /* the cart asked to shut the console down */
    KABE_FAILED, /* see kabe_error() */
    KABE_INTERRUPTED, /* kabe_cancel() cut a frame short; only loading or restoring goes on */
    KABE_STOPPED      /* in the middle of a frame, by the debugger of kabe_debug.h */
} KabeStatus;

typedef struct {
    /* The most that a cart's Lua may hold, from 1 to 512 MiB, or 0 for 64. The console reserves
     * twice as much. */
    int heap_mebibytes;
    /* For a host that has no timer to call kabe_interrupt() from: overdue() is called every few
     * hundred instructions. That slows Lua by up to a half. */
    bool polls;
} KabeOptions;

/* The host is copied, and may be NULL. Returns NULL when memory runs out. */
KABE_API Kabe *kabe_create(const KabeHost *host);
/* The same with options, which may be NULL. Also returns NULL if one is out of range. */
KABE_API Kabe *kabe_create_with(const KabeHost *host, const KabeOptions *options);
KABE_API void kabe_destroy(Kabe *kabe);

/* Reads a cart through the host, compiles it and resets the machine. None of it runs yet. */
KABE_API bool kabe_load(Kabe *kabe, const char *path, uint32_t seed);
/* The same for a cart in memory. The name appears in messages, and other files lie beside it. */
KABE_API bool kabe_load_bytes(Kabe *kabe, const char *name, const void *bytes, size_t size,
                              uint32_t seed);

/* Sets the date that stat(80) to stat(95) give in the next step. It then runs on with the frames.
 * After a load, and until this is called, it is 1 January 2025 plus the cart's time(). */
KABE_API void kabe_set_date(Kabe *kabe, KabeDate date);

/* Runs one frame: one update and one draw, or up to the next flip(). NULL means no input. */
KABE_API KabeStatus kabe_step(Kabe *kabe, const KabeInput *input);
/* What the last step returned, or what a load or a restore has made of it since. */
KABE_API KabeStatus kabe_status(const Kabe *kabe);
/* 30 or 60. It is known after the first step, and can change. */
KABE_API int kabe_frame_rate(const Kabe *kabe);

/* The picture as shown, row by row, as 0xRRGGBB. */
KABE_API void kabe_pixels(const Kabe *kabe, uint32_t pixels[KABE_WIDTH * KABE_HEIGHT]);
/* The last step's sound, mono. Valid until the next step. */
KABE_API const int16_t *kabe_samples(const Kabe *kabe, size_t *count);

/* Why loading or stepping failed, or NULL. */
KABE_API const KabeMessage *kabe_error(const Kabe *kabe);

/* Makes a running step call the host's overdue(). Safe in a signal handler on the stepping
 * thread. */
KABE_API void kabe_interrupt(Kabe *kabe);
/* For overdue() to call: ends the step with KABE_INTERRUPTED, which blames nothing on the cart. */
KABE_API void kabe_cancel(Kabe *kabe);

/* Copies the whole state between two steps, if it fits, and returns its size either way. A
 * snapshot holds addresses: it serves only the console that made it. */
KABE_API size_t kabe_snapshot(const Kabe *kabe, void *bytes, size_t capacity);
/* Returns false, and changes nothing, for another console's snapshot or for the wrong size. */
KABE_API bool kabe_restore(Kabe *kabe, const void *bytes, size_t size);

#ifdef __cplusplus
}
#endif

#endif
