/* What a tool may do with a console beyond kabe.h: evaluate code, read memory, check a cart, watch
 * its collision, debug and profile it. Call these between steps, unless a comment says otherwise.
 */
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
/* The same among the variables of one of the calls that kabe_debug_call() gives. */
KABE_API KabeEval kabe_debug_eval_in(Kabe *kabe, int level, const char *code, char **shown,
                                     KabeMessage *error);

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
    bool is_pico8;        /* the cart has PICO-8's language and numbers */
    bool in_menu;         /* the pause menu is open */
    bool wants_devices;   /* the cart reads the mouse or the keyboard */
    bool reads_typing;    /* it has asked for typed text, with stat(30) or stat(31) */
    bool locks_pointer;   /* it wants the mouse's movements in place of its position */
    double load;          /* the share of a frame's cycles that it has used, as stat(1) gives it */
    KabeDate date;        /* as kabe_set_date() set it and the frames since have moved it */
    bool reads_date;      /* the cart has asked for the date */
    bool wants_debugger;  /* breakpoint() has cut the frame short; see KABE_DEBUGGER_WAITING */
    bool can_be_debugged; /* its code was compiled in the way that the debugger needs */
    bool is_followed;     /* the debugger or the profiler may be slowing it down */
    bool takes_assignments; /* its code was compiled as kabe_debug_allow_assignments() asks */
} KabeCartState;

KABE_API KabeCartState kabe_debug_cart_state(const Kabe *kabe);

/* Writes cartdata() now if it has changed, for a host that may end with no time to destroy it. */
KABE_API void kabe_debug_save_now(Kabe *kabe);

/* For a host that has jumped out of a step that heeded no interrupt. It empties the console, which
 * has then failed for this reason. */
KABE_API void kabe_debug_abandon(Kabe *kabe, const char *reason);

/* Watching calls */

enum { KABE_WATCHED_ARGUMENTS = 10 };

typedef struct {
    bool is_given, is_true; /* it is not nil; it is neither nil nor false */
    double number;          /* 0 for what is no number */
    const char *text;       /* a string's bytes, or NULL */
    bool is_number;
} KabeArgument;

typedef struct {
    const char *const *names; /* of the console's calls, such as "spr"; NULL ends the list */
    /* Called just before each of those calls, with its place in `names`. */
    void (*seen)(void *user, int call, const KabeArgument arguments[KABE_WATCHED_ARGUMENTS]);
    void *user;
} KabeCallWatch;

/* It applies to the carts that are loaded from now on, and must outlive them. NULL ends it. */
KABE_API void kabe_debug_watch_calls(Kabe *kabe, const KabeCallWatch *watch);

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

/* Stopping. Nothing here waits: a step that meets a reason to stop returns KABE_STOPPED, with its
 * picture half drawn. The next kabe_step() ignores its input, and goes on with the same frame. It
 * does so by running the frame again from its start, in silence as far as the stop, so the cart
 * gives what it would have given. A snapshot of a stopped console is one of the frame's start. */

typedef enum {
    KABE_DEBUGGER_OFF, /* breakpoint() does nothing */
    /* This costs nothing. breakpoint() ends the step with KABE_INTERRUPTED and `wants_debugger`,
     * for a host that can bring the frame back. */
    KABE_DEBUGGER_WAITING,
    /* Each step begins with a snapshot. A .p8 cart must be loaded after this, to be compiled so
     * that every line can be told apart and every local can be assigned. */
    KABE_DEBUGGER_ON
} KabeDebugger;

/* This and the others that return a bool and say no more return false when memory runs out. */
KABE_API bool kabe_debug_attach(Kabe *kabe, KabeDebugger mode);
/* While it is suspended, only kabe_debug_run_to() stops a frame, and the profiler counts nothing.
 */
KABE_API void kabe_debug_suspend(Kabe *kabe, bool suspended);

typedef struct {
    const char *file;      /* as the host read it, or from the cart's folder */
    int line;              /* One without a statement stands for the next that has one. */
    const char *condition; /* an expression, whose effects are undone; NULL or "" for none */
} KabeBreakpoint;

/* Replaces them all with a copy of these. They outlast a load. */
KABE_API bool kabe_debug_set_breakpoints(Kabe *kabe, const KabeBreakpoint *breakpoints, int count);

typedef enum { KABE_GO_ON, KABE_STEP_INTO, KABE_STEP_OVER, KABE_STEP_OUT } KabeMove;

/* Says where the steps that follow are to stop, unless a breakpoint comes first. Between two
 * frames, every kind of step leads to the next statement. */
KABE_API void kabe_debug_move(Kabe *kabe, KabeMove move);
/* Makes the next step stop at this position and nowhere else. From a stop, it may lie behind. */
KABE_API void kabe_debug_run_to(Kabe *kabe, int64_t position);

typedef enum {
    KABE_STOP_BREAKPOINT,
    KABE_STOP_BAD_CONDITION,
    KABE_STOP_CALL, /* of breakpoint() */
    KABE_STOP_STEP,
    KABE_STOP_POSITION
} KabeStopReason;

typedef struct {
    KabeStopReason reason;
    int64_t position;    /* counts the frame's statements and returns, from 1 */
    KabeMessage problem; /* of a bad condition */
} KabeStop;

/* NULL unless the console has stopped. */
KABE_API const KabeStop *kabe_debug_stop(const Kabe *kabe);

/* Looking at a cart that has stopped, has failed or is between frames. It changes nothing. Text
 * that is given by a pointer lasts until the next load. */

typedef struct {
    const char *function, *file;
    int line;
    bool in_coroutine;
} KabeCall;

/* The cart's own calls, from the innermost at level 0. False past the last. */
KABE_API bool kabe_debug_call(Kabe *kabe, int level, KabeCall *call);
/* A line of the running code, without its newline or a zero byte. NULL if there is no such line. */
KABE_API const char *kabe_debug_line(Kabe *kabe, const char *file, int line, size_t *size);
/* The whole text of one of the files that have run, from the main one at 0. NULL past the last. */
KABE_API const char *kabe_debug_code(Kabe *kabe, int index, size_t *size);

enum { KABE_VALUE_SIZE = 128, KABE_DEEPEST_FIELD = 16 };

/* Where a value is kept. Only `kind` is public: it is 0 for a value that is kept nowhere. */
typedef struct {
    int kind;
    uint32_t owner;
    int depth, index, key_type;
    double number;
    char text[KABE_VALUE_SIZE];
} KabeSlot;

typedef struct {
    int depth; /* how many tables it is inside */
    char name[KABE_VALUE_SIZE], value[KABE_VALUE_SIZE];
    const char *type;
    int field_count; /* of a table */
    KabeSlot slot;
} KabeVariable;

/* `visit` returns how many of the variable's fields it wants next, in the order of pairs(). It must
 * not call the console. */
typedef struct {
    int (*visit)(void *user, const KabeVariable *variable);
    void *user;
} KabeVisitor;

/* The last two are the same at every level, and leave out functions and built-ins. */
typedef enum { KABE_LOCALS, KABE_UPVALUES, KABE_TOP_LEVEL_LOCALS, KABE_GLOBALS } KabeVariables;

KABE_API void kabe_debug_variables(Kabe *kabe, int level, KabeVariables which, KabeVisitor visitor);
/* Visits the value of an expression. False, with the error, if it has none. */
KABE_API bool kabe_debug_watch(Kabe *kabe, int level, const char *expression, KabeVisitor visitor,
                               KabeMessage *error);

/* Finding where a variable changed. While a slot is tracked, nothing stops a frame, and the host
 * may restore earlier snapshots and step from them. A step from a stop runs that frame up to the
 * same stop. Tracking NULL puts the console back as it was when the tracking began. */

typedef struct {
    int64_t position; /* of the last change in the step, for kabe_debug_run_to(); 0 for none */
    bool is_new;      /* The variable began there. */
    bool is_captured; /* A function that was made there took it as an upvalue. It is older. */
    bool is_by_hand;  /* kabe_debug_eval_in() changed it, at a stop there. */
    char before[KABE_VALUE_SIZE];
    char after[KABE_VALUE_SIZE]; /* also without a change, and before any step */
} KabeChange;

/* Returns whether it is now tracking. */
KABE_API bool kabe_debug_track(Kabe *kabe, const KabeSlot *slot);
KABE_API KabeChange kabe_debug_change(const Kabe *kabe);

/* Profiling. Times are in seconds, and leave out most of the profiler's own. */

/* Starts to count afresh, by the host's clock, or stops for NULL. A load also starts afresh. */
KABE_API bool kabe_debug_profile(Kabe *kabe, double (*now)(void));

typedef struct {
    double update, draw;
    double other; /* the top level and _init, and so all of a cart that loops on flip() */
} KabeFrameTime;

KABE_API KabeFrameTime kabe_debug_frame_time(const Kabe *kabe);

typedef enum { KABE_COST_OF_FUNCTIONS, KABE_COST_OF_LINES } KabeCostKind;

typedef struct {
    const char *function, *file; /* valid until the next load */
    int line;
    double own; /* with the built-ins that it calls */
    /* The rest is for functions. */
    double total; /* also with the cart's functions that it calls */
    uint64_t calls;
    int dearest_line; /* or 0 */
} KabeCost;

/* Writes the `most` dearest, by their own time, and returns how many there are. */
KABE_API int kabe_debug_dearest(const Kabe *kabe, KabeCostKind kind, KabeCost *costs, int most);

#ifdef __cplusplus
}
#endif

#endif
