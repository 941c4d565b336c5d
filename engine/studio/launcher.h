/* What `kabe` alone shows: the bundled games and the carts in the current folder. */
#ifndef KABE_LAUNCHER_H
#define KABE_LAUNCHER_H

/* Returns the exit status. */
int launcher_run(void);

#endif
