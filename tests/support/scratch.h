/* For tests on real files: cmocka's set-up and tear-down for an empty current folder, which is
 * also where saved data goes. */
#ifndef KABE_SCRATCH_H
#define KABE_SCRATCH_H

int scratch_enter(void **state);
int scratch_leave(void **state);

#endif
