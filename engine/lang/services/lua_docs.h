/* Help on Lua itself, in the form of the table of calls. */
#ifndef KABE_LUA_DOCS_H
#define KABE_LUA_DOCS_H

#include "lang/call_doc.h"

/* What a .lua cart has of Lua's library beyond the table of calls. A name may have a dot in it.
 * A row with no parameters, not even "", is not a function. */
extern const CallDoc lua_library_docs[];

typedef struct {
    const char *name;
    const char *words; /* the other words that lead here, with a space on either side of each */
    const char *summary;
    const char *example; /* a whole cart of either kind, which runs as a test */
} LanguageTopic;

/* The table ends with a NULL name. */
extern const LanguageTopic language_topics[];

/* Returns the topic that the word names or leads to, or NULL. */
const LanguageTopic *language_topic_for(const char *word);

#endif
