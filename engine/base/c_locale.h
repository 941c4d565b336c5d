/* Lua prints and reads numbers, orders strings and changes case through the C library, which
 * follows the locale. So the console runs in the "C" locale, on its own thread alone.
 * ports/locale defines these. */
#ifndef KABE_C_LOCALE_H
#define KABE_C_LOCALE_H

#include "base/base.h"

typedef struct CLocale CLocale;

/* NULL when memory runs out. */
CLocale *c_locale_create(void);
void c_locale_destroy(CLocale *locale);
/* Puts this thread in the "C" locale, and remembers the one that it had. */
void c_locale_enter(CLocale *locale);
/* Gives this thread its own locale back. It does nothing if that has been done. */
void c_locale_leave(CLocale *locale);

#endif
