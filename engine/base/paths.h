/* Paths as text, with `/` between their parts. Nothing here looks at a disk. */
#ifndef KABE_PATHS_H
#define KABE_PATHS_H

#include "base/base.h"

enum { PATH_SIZE = 512 };

/* What follows the last slash. */
const char *path_name(const char *path);
/* Whether the path has this ending, in either case. `ending` is in lower case. */
bool path_ends_with(const char *path, const char *ending);

/* Whether it starts at a root: `/`, or a drive's, as in `C:/`. */
bool path_is_absolute(const char *path);

/* These return false when the result does not fit. */

/* What stands before the last slash, which is nothing for a name alone or one at the root. */
bool path_parent(char *out, size_t capacity, const char *path);
/* Gives the path of `name` in `folder`, which may be "" or end in a slash. */
bool path_join(char out[PATH_SIZE], const char *folder, const char *name);
/* Gives the path of `name` in the folder that holds `file`. An absolute name is kept as it is. */
bool path_beside(char out[PATH_SIZE], const char *file, const char *name);
/* Turns backslashes into slashes, and drops each `.` and each `folder/..`. */
bool path_tidy(char out[PATH_SIZE], const char *path);
/* Makes a harmless file name of any text, cut to fit. */
void path_plain_name(char *plain, size_t capacity, const char *name);

#endif
