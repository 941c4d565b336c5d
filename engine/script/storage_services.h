/* What the console does for the calls that save data and reach other carts. Names are UTF-8. */
#ifndef KABE_STORAGE_SERVICES_H
#define KABE_STORAGE_SERVICES_H

#include "base/buffer.h"
#include "kabe.h"

typedef enum {
    STORAGE_DONE,
    STORAGE_NOT_DONE, /* the cart goes on; any text in the message is a warning */
    STORAGE_REFUSED   /* the message is the cart's error */
} StorageResult;

/* For stat(). They are in the cart's own character set. */
typedef enum { STORAGE_CLIPBOARD, STORAGE_PARAMETER, STORAGE_BREADCRUMB } StorageText;

typedef struct {
    unsigned ram;
    int rom, size;
} RomRange;

/* Each takes Context.console first. A NULL `cart` is the running one. */
typedef struct StorageServices {
    /* NOT_DONE means that there was no data yet. */
    StorageResult (*open_cartdata)(void *, const char *id, KabeMessage *why);
    bool (*has_cartdata)(void *);
    StorageResult (*reload)(void *, const char *cart, RomRange range, KabeMessage *why);
    StorageResult (*cstore)(void *, const char *cart, RomRange range, KabeMessage *why);
    StorageResult (*write_log)(void *, const char *name, const char *text, size_t size,
                               bool overwrite, KabeMessage *why);
    /* These two ask for another cart to start once the caller has ended this one. */
    StorageResult (*load)(void *, const char *cart, const char *breadcrumb, const char *parameter,
                          KabeMessage *why);
    bool (*go_back)(void *);
    /* Appends the names of the carts in a folder beside the running one, a line each. */
    StorageResult (*list)(void *, const char *folder, Buffer *names, KabeMessage *why);
    void (*copy)(void *, const char *text, size_t size);
    /* NULL if there is none. */
    const char *(*text)(void *, StorageText which);
} StorageServices;

#endif
