/* Boxes that move among walls and solids. docs/collision.md has the rules. */
#ifndef KABE_COLLIDE_H
#define KABE_COLLIDE_H

#include "collide/walls.h"

typedef struct {
    Hitbox box; /* an empty one is ignored */
    bool oneway;
    bool round; /* a ball meets it as the circle that fits the box */
} Solid;

/* All that can be in a box's way. */
typedef struct {
    Walls *walls;
    const Solid *solids;
    int solid_count;
} Obstacles;

enum { CONTACT_WALL = -1 };
/* In place of a contact's side, for what the box is in rather than against. */
#define SIDE_INSIDE SIDE_COUNT

typedef struct {
    int solid;     /* its index, or CONTACT_WALL */
    WallCell wall; /* for CONTACT_WALL */
    Side side;     /* of the moving box */
    Hitbox box;    /* where the moving box was then */
} Contact;

typedef void ContactListener(void *user, const Contact *contact);
/* Hears each straight part of a move. The first has no length, and is where the move starts. */
typedef void LegListener(void *user, const Hitbox *from, const Coord move[2]);
/* May change the solids that `probe` lies against with its `side`, when the box has `left` to go.
 * Returns whether it did. */
typedef bool WayMaker(void *user, const Hitbox *box, const Hitbox *probe, Side side,
                      const Coord left[2]);

typedef struct {
    Hitbox box;
    Coord move[2];
    Coord bounce; /* COORD_PIXEL keeps the speed */
    Coord nudge, step;
    bool drop;
    /* Any of these may be NULL. */
    ContactListener *listener;
    LegListener *leg_listener;
    WayMaker *way_maker;
    void *user;
} Mover;

static inline void mover_tell_leg(const Mover *mover, const Hitbox *from, Coord x, Coord y)
{
    if (mover->leg_listener)
        mover->leg_listener(mover->user, from, (const Coord[2]){x, y});
}

/* With a bounce below 1, a slower rebound becomes rest. */
enum { SLOWEST_REBOUND = COORD_PIXEL / 4 };

typedef struct {
    Hitbox box;
    bool stopped[2];
    int bounces[2];
    unsigned sides; /* bit 1 << side: it ends against something there, or bounced off it */
} MoveResult;

/* Pushes out, then moves: sliding, bouncing, nudging and stepping. */
MoveResult collide_move(const Obstacles *obstacles, const Mover *mover);
/* The same without pushing out: what the box starts inside does not block it. */
MoveResult collide_slide(const Obstacles *obstacles, const Mover *mover);
/* Goes straight to the first thing in the way, or stays in the first that it starts in. That thing
 * is the one contact. */
MoveResult collide_shoot(const Obstacles *obstacles, const Mover *mover);
/* Moves the box the shortest way out, if there is one within its own size. */
bool collide_push_out(const Obstacles *obstacles, Hitbox *box, bool drop);

typedef struct {
    Coord point[2];
    int normal[2]; /* 0, 0 for a ray that starts inside */
    Contact contact;
} RayHit;

bool collide_ray(const Obstacles *obstacles, const Coord from[2], const Coord to[2], RayHit *hit);

/* A sprite as spr() draws it. */
typedef struct {
    int number;
    int64_t place[2]; /* in pixels */
    int size[2];      /* in pixels, at most 128 */
    bool flip[2];
} PlacedSprite;

/* `opaque` has one bit a colour. */
bool collide_sprites(const uint8_t *sheet, unsigned opaque, const PlacedSprite *a,
                     const PlacedSprite *b);

#endif
