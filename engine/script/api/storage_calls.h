/* The parts of stat() and printh() that concern storage. */
#ifndef KABE_STORAGE_CALLS_H
#define KABE_STORAGE_CALLS_H

#include "script/api/bind.h"

/* Answers stat() about the clipboard (4), the parameter (6) and the breadcrumb (100), and returns
 * the number of results. For any other value it returns 0. */
int stat_push_storage(lua_State *L, int which);
/* printh() with a file name, or "@clip", as its second argument. */
int storage_printh(lua_State *L);

#endif
