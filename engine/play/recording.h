/* All that a run depends on besides the cart: its seed, the saved data it found, the date
 * and its input. docs/recordings.md describes the text form, of which a hand-written input file is
 * a part. */
#ifndef KABE_RECORDING_H
#define KABE_RECORDING_H

#include "base/buffer.h"
#include "kabe.h"

enum { RECORDING_VERSION = 1 };

typedef struct {
    int frame;
    KabeInput input;
} InputChange;

typedef struct {
    int frame;
    KabeDate date;
} DateChange;

typedef struct SavedFile SavedFile;
struct SavedFile {
    SavedFile *next;
    bool exists;
    Buffer bytes;
    char path[]; /* within the data folder */
};

/* Start from {0}. */
typedef struct {
    bool has_seed;
    bool has_saves; /* it knows the saved data: a file that it does not list did not exist */
    uint32_t seed;
    int frames;       /* its length */
    Buffer changes;   /* InputChange, in order of frame */
    Buffer dates;     /* DateChange, likewise */
    bool needs_dates; /* The cart has read the date. If not, the text form leaves the dates out. */
    SavedFile *saves;
} Recording;

/* The input of a frame, from 1. After the last change, what was held stays held. */
KabeInput recording_input(const Recording *recording, int frame);
/* Makes this the input of `frame`, and that frame the last. */
void recording_put(Recording *recording, int frame, const KabeInput *input);
void recording_truncate(Recording *recording, int frames);
size_t recording_change_count(const Recording *recording);
const InputChange *recording_changes(const Recording *recording);
/* The date that is set before a frame, or NULL if the last one just runs on. */
const KabeDate *recording_date(const Recording *recording, int frame);
/* The frame must come after that of every date so far. */
void recording_add_date(Recording *recording, int frame, KabeDate date);
size_t recording_date_count(const Recording *recording);
const DateChange *recording_dates(const Recording *recording);
void recording_free(Recording *recording);

SavedFile *saved_find(SavedFile *files, const char *path);
/* Finds the file, or adds it as one that does not exist. NULL when memory runs out. */
SavedFile *saved_add(SavedFile **files, const char *path);
void saved_free(SavedFile **files);

/* Reads a file's bytes, in any common text encoding. Call recording_free() either way. */
bool recording_parse(Recording *recording, const char *name, const void *bytes, size_t size,
                     KabeMessage *error);
void recording_format(const Recording *recording, Buffer *out);

#endif
