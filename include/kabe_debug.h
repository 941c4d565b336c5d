/* What a tool may do with a console beyond kabe.h: evaluate code, read memory, check a cart and
 * watch its collision. Call these between steps, unless a comment says otherwise. */
#ifndef KABE_DEBUG_H
#define KABE_DEBUG_H

#include "kabe.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Evaluating */

/* Call it before loading if kabe_debug_eval() is to assign variables. Carts then compile to a
 * little slower code, with the same results. */
KABE_API void kabe_debug_allow_assignments(Kabe *kabe, bool allowed);

typedef enum { KABE_EVAL_FAILED, KABE_EVAL_EXPRESSION, KABE_EVAL_STATEMENT } KabeEval;

/* Runs Lua among the cart's variables. Only a statement that succeeds changes the console. `shown`
 * gets an expression's values as text, for the caller to free(), and otherwise NULL. */
KABE_API KabeEval kabe_debug_eval(Kabe *kabe, const char *code, char **shown, KabeMessage *error);

/* The machine. These may also be called from the host's functions, in the middle of a step. */

enum { KABE_MEMORY_SIZE = 0x10000, KABE_ROM_SIZE = 0x4300 };

/* What peek() and poke() reach. The address lasts as long as the console. */
KABE_API uint8_t *kabe_debug_memory(Kabe *kabe);
/* The cart's sprites, map and sound, as reload() finds them. */
KABE_API const uint8_t *kabe_debug_rom(const Kabe *kabe);
/* Puts other data in place of the cart's own, both there and in the memory. */
KABE_API void kabe_debug_set_rom(Kabe *kabe, const uint8_t rom[KABE_ROM_SIZE]);
/* The colour that sget() gives. */
KABE_API int kabe_debug_sprite_pixel(const Kabe *kabe, int x, int y);

typedef struct {
    bool is_pico8;      /* the cart has PICO-8's language and numbers */
    bool in_menu;       /* the pause menu is open */
    bool wants_devices; /* the cart reads the mouse or the keyboard */
    bool reads_typing;  /* it has asked for typed text, with stat(30) or stat(31) */
    bool locks_pointer; /* it wants the mouse's movements in place of its position */
    double load;        /* the share of a frame's cycles that it has used, as stat(1) gives it */
    KabeDate date;      /* as kabe_set_date() set it and the frames since have moved it */
    bool reads_date;    /* the cart has asked for the date */
} KabeCartState;

KABE_API KabeCartState kabe_debug_cart_state(const Kabe *kabe);

/* Writes cartdata() now if it has changed, for a host that may end with no time to destroy it. */
KABE_API void kabe_debug_save_now(Kabe *kabe);

/* For a host that has jumped out of a step that heeded no interrupt. It empties the console, which
 * has then failed for this reason. */
KABE_API void kabe_debug_abandon(Kabe *kabe, const char *reason);

/* Checking */

typedef struct {
    int errors;       /* in the files that the cart requires */
    int tokens;       /* of the main code, by PICO-8's rules */
    const char *code; /* the main code with its includes in place, valid until the next load */
    size_t code_size;
} KabeCheck;

/* For a cart that is loaded and not yet stepped. It sends the host's notice() every hint, and the
 * errors of the files that the cart requires. */
KABE_API KabeCheck kabe_debug_check(Kabe *kabe);

/* Collision. Positions are in the pixels of the cart's world, and x comes before y. */

/* Starts or stops noting what each frame's collision calls do. False when memory runs out. */
KABE_API bool kabe_debug_trace_collision(Kabe *kabe, bool on);

typedef enum {
    KABE_MARK_BOX,     /* a box that was asked about */
    KABE_MARK_SOLID,   /* a box that it was held against */
    KABE_MARK_SWEEP,   /* the box moved by `move` */
    KABE_MARK_RAY,     /* from the corner of the box, which is empty, along `move` */
    KABE_MARK_CONTACT, /* the box met something with its `side` */
    KABE_MARK_OVERLAP, /* a box, or the part of a wall, that was found to overlap */
    KABE_MARK_PATH     /* a stretch of a path, given as a ray is */
} KabeMarkKind;

typedef enum { KABE_SIDE_LEFT, KABE_SIDE_RIGHT, KABE_SIDE_UP, KABE_SIDE_DOWN } KabeSide;

typedef struct {
    KabeMarkKind kind;
    KabeSide side;
    double low[2], high[2], move[2];
    bool round; /* it is a ball: the circle that fits the box */
} KabeMark;

/* Gives the last frame's marks, counting from 0. False past the last. */
KABE_API bool kabe_debug_mark(const Kabe *kabe, int index, KabeMark *mark);
/* The camera that the last traced frame probably drew its world with. */
KABE_API void kabe_debug_camera(const Kabe *kabe, int camera[2]);

typedef enum { KABE_WALL_NONE, KABE_WALL_SOLID, KABE_WALL_ONEWAY } KabeWall;

/* Fills `walls`, row by row, with a KabeWall for each pixel of a rectangle. */
KABE_API void kabe_debug_walls(Kabe *kabe, int x, int y, int width, int height, uint8_t *walls);

typedef struct {
    int cell[2];      /* as for mget() */
    double corner[2]; /* its top left, where wallset{} has put the map */
    int tile, flags;
} KabeCell;

/* The map's cell under a pixel. */
KABE_API KabeCell kabe_debug_cell_at(Kabe *kabe, int x, int y);

/* The cart's last wallset{}, or the defaults, valid until the next step. Only Kabe's own map editor
 * can read it: the type is not public, so that wallset{} may gain settings. */
KABE_API const struct WallSettings *kabe_debug_wall_settings(Kabe *kabe);
/* The same for every level that the cart has set up since it started. */
KABE_API const struct LevelWalls *kabe_debug_level_walls(const Kabe *kabe);

#ifdef __cplusplus
}
#endif

#endif
