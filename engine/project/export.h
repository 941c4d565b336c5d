/* The forms in which a game can be given to others. */
#ifndef KABE_EXPORT_H
#define KABE_EXPORT_H

#include "play/bundle.h"
#include "project/bundle_make.h"

typedef struct {
    const BundleRequest *request;
    const Bundle *bundle;
    Span packed;      /* the same bundle as bytes */
    const char *path; /* where the result is to go */
} Export;

typedef struct {
    const char *ending, *summary;
    bool (*write)(const Export *job, KabeMessage *error);
} ExportFormat;

/* It ends with a NULL ending. */
extern const ExportFormat export_formats[];

/* The format that the path's ending names, or NULL. */
const ExportFormat *export_format_of(const char *path);
/* Writes the game, and prints what went into it. */
bool export_game(const BundleRequest *request, const ExportFormat *format, const char *path,
                 KabeMessage *error);

/* For formats */

/* Reads a player that was built beforehand. Players lie in `players` beside the program, or in
 * `../share/kabe/players`. */
bool export_read_player(const char *name, Buffer *out, KabeMessage *error);
/* Writes the result to the job's path, and makes its folder if need be. */
bool export_write(const Export *job, const Buffer *content, KabeMessage *error);

#endif
