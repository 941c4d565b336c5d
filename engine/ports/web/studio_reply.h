/* How the browser studio's calls answer: each returns one JSON object, which lasts until the next
 * call. web/studio/engine/calls.ts has the type of each. A key is NULL inside a list. */
#ifndef KABE_STUDIO_REPLY_H
#define KABE_STUDIO_REPLY_H

#include "base/span.h"
#include "ports/web/web.h"

/* Declares a function that the page can call, and begins its definition. */
#define STUDIO_CALL(name, ...)                                                                     \
    WEB_EXPORT const char *studio_##name(__VA_ARGS__);                                             \
    const char *studio_##name(__VA_ARGS__)

void reply_begin(void);
const char *reply_end(void);
/* The whole of a reply that says nothing. */
const char *reply_nothing(void);

void reply_object(const char *key);
void reply_list(const char *key);
/* Ends the innermost object or list. */
void reply_close(void);

void reply_number(const char *key, double number);
void reply_flag(const char *key, bool flag);
void reply_text(const char *key, const char *text);
/* For Kabe's own words, which it puts in the user's language. */
void reply_words(const char *key, const char *english);
void reply_span(const char *key, Span text);
/* The page copies the bytes as soon as the call returns, so they must last until then. */
void reply_bytes(const char *key, const void *bytes, size_t size);
void reply_message(const char *key, const KabeMessage *message);

#endif
