/* The table of calls as data, for help, hints and editors. */
#ifndef KABE_CALL_TABLE_H
#define KABE_CALL_TABLE_H

#include "lang/call_doc.h"

/* The callbacks come first. */
extern const CallDoc call_docs[];

#endif
