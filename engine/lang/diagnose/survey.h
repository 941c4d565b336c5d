/* What a cart does with each of its names, gathered in one walk for the hints about logic. */
#ifndef KABE_SURVEY_H
#define KABE_SURVEY_H

#include "lang/diagnose/hints.h"
#include "lang/diagnose/tree_search.h"

/* Which function a node is written in. */
typedef enum { PHASE_TOP, PHASE_INIT, PHASE_UPDATE, PHASE_DRAW, PHASE_OTHER } Phase;

/* A node, and what stands round it in its own function. */
typedef struct {
    const Tree *tree;
    const Node *node, *parent, *function;
    Phase phase;
    bool is_conditional, in_loop, under_button;
} NodeSite;

typedef struct Write {
    NodeSite spot;     /* of the target, or of the pair in a table */
    const Node *value; /* NULL if it is unknown */
    bool is_step;      /* the new value is worked out from the old, as in x = x + 1 */
    struct Write *next;
} Write;

/* A local, a global of all the files, or every field of one name. */
typedef struct Slot {
    const char *name;
    const Variable *local;
    bool is_field;
    const CallDoc *call; /* the built-in of this name, whether or not the cart replaces it */
    bool draws;          /* that built-in draws on the screen */
    Write *writes, *last_write;
    int write_count;
    int reads;      /* other than those for its own steps */
    int feeds;      /* reads whose value is neither just drawn nor just tested */
    int handed_on;  /* reads other than to pick an item or to count the items */
    NodeSite read;  /* the last read */
    NodeSite drawn; /* the first read in the arguments of a call that draws */
    bool has_items; /* something is stored in it with square brackets */
    bool is_set_at_start;
    unsigned kinds;  /* kept by value_kinds(), and 0 until then */
    unsigned visits; /* for the walk through a frame: a bit for each phase that has entered it */
    struct Slot *next_in_bucket, *next;
} Slot;

typedef struct {
    const HintRequest *request;
    Arena arena;
    Slot **buckets, *slots;
    size_t bucket_count;
    Buffer spots; /* of each call, operator, index, table's field and statement */
    bool failed;
    size_t tokens;
    /* In a long cart, much that looks like a beginner's mistake is meant. */
    bool is_short;
    bool globals_are_known, fields_are_known;
    bool has_metatables;
    bool is_plain; /* it reaches the screen, its sprites and its sounds only by the usual calls */
    bool stores_item_0;
    int hints_left;
    KabeMessage message;
} Survey;

/* survey.c */

/* False when memory runs out. Call survey_free() either way. */
bool survey_make(Survey *survey);
void survey_free(Survey *survey);
/* The slot of a name, a field or a method; or NULL for any other node. */
Slot *survey_slot(const Survey *survey, const Node *node);
Slot *survey_global(const Survey *survey, const char *name);
/* Whether the cart reads any of these globals, which have a space on either side. */
bool survey_uses(const Survey *survey, const char *names);
/* The slot of the built-in that the node calls, or NULL. */
const Slot *survey_built_in(const Survey *survey, const Node *call);
/* Whether the node calls one of these built-ins, which have a space on either side. */
bool survey_calls(const Survey *survey, const Node *call, const char *names);
/* The only write to the slot, if no other code could set it; or NULL. */
const Write *survey_only_write(const Survey *survey, const Slot *slot);
/* Whether two nodes are written alike, spaces apart. */
bool node_is_like(const Tree *tree, const Node *a, const Node *b);
/* A test for tree_find(): whether the node is a return, a goto or a break. */
bool node_leaves(const Node *node, void *user);

/* survey_values.c */

enum {
    KIND_NIL = 1,
    KIND_BOOLEAN = 2,
    KIND_NUMBER = 4,
    KIND_STRING = 8,
    KIND_TABLE = 16,
    KIND_FUNCTION = 32,
    KIND_ANY = 127 /* with a bit for all the other types */
};

/* The types that the expression may have once the cart has started. */
unsigned value_kinds(const Survey *survey, const Node *node);
/* These follow variables that never change. The node may be NULL. */
bool value_number(const Survey *survey, const Tree *tree, const Node *node, double *number);
/* The text is as it stands between the quotes. */
bool value_text(const Survey *survey, const Tree *tree, const Node *node, Span *text);

/* The pixels that a drawing may touch, along x (0) and y (1), both ends included. */
typedef struct {
    bool is_known[2];
    double low[2], high[2];
} Reach;

/* This one is in logic_unseen.c, and takes a call of a built-in that draws. */
Reach drawing_reach(Survey *survey, const NodeSite *call);

/* logic.c: a hint is begun with its cause, and sent with its fix. */

PRINTF_LIKE(4, 5)
void hint_begin(Survey *survey, const Tree *tree, const Node *place, const char *format, ...);
PRINTF_LIKE(2, 3) void hint_send(Survey *survey, const char *format, ...);
/* The line number of `other`, with its file if `from` is in another. */
Phrase hint_line(const NodeSite *from, const NodeSite *other);

/* logic_*.c: each looks for one family of mistakes. */

void logic_check_arguments(Survey *survey, const NodeSite *spot);
void logic_check_corners(Survey *survey, const NodeSite *call);
void logic_check_seen(Survey *survey, const NodeSite *spot);
void logic_check_frame(Survey *survey);
void logic_check_condition(Survey *survey, const NodeSite *spot);
void logic_check_loop(Survey *survey, const NodeSite *loop);
void logic_check_item(Survey *survey, const NodeSite *index);
void logic_check_statement(Survey *survey, const NodeSite *spot);
void logic_check_slot(Survey *survey, const Slot *slot);
void logic_check_commas(Survey *survey, const NodeSite *spot);
void logic_check_brief_text(Survey *survey, const NodeSite *call);
/* These return whether they gave a hint. */
bool logic_check_lasting(Survey *survey, const Slot *slot);
bool logic_check_function(Survey *survey, const Slot *slot);

/* What those families share. */

bool spot_is_in_every_frame(const NodeSite *spot);
/* Sends the fix for a write that is made in every frame, and should be made once. */
void hint_send_set_once(Survey *survey, const Slot *slot, const Write *reset);
/* Whether a number follows this item of a list as the 5 does in 1,5. */
bool node_ends_like_decimal(const Tree *tree, const Node *whole);

#endif
