/* The games that are compiled into the program. */
#ifndef KABE_DEMOS_H
#define KABE_DEMOS_H

#include "base/paths.h"
#include "play/cart_files.h"

/* Names a bundled game even where a file of its name exists, as in "demo:maze". */
#define DEMO_PREFIX "demo:"

extern const EmbeddedFile bundled_carts[];

typedef struct {
    char name[32];
    char about[160];          /* the first comment of its code */
    const EmbeddedFile *code; /* NAME.p8, or NAME/main.lua */
} Demo;

/* The text of the first line that is a comment, which by custom says what a cart is. */
void first_comment(const char *code, char *text, size_t capacity);

/* Counts from 0, in order of name. False past the last. */
bool demo_at(int index, Demo *demo);
/* The bundled game that the user means by `cart`, if any: a cart on the disk comes first. */
bool demo_meant(const char *cart, Demo *demo);
/* The path to load for what the user named. For a bundled game, this mounts them in `files`. */
bool demo_resolve(CartFiles *files, const char *cart, char path[PATH_SIZE]);

#endif
