/* Where a line of text may end: at a space or, in Japanese, between most characters. */
#ifndef KABE_LINE_BREAK_H
#define KABE_LINE_BREAK_H

#include "base/base.h"

/* The size of the longest line that is at most `fits` bytes, or `fits` if there is no such place. A
 * space or a newline after it belongs to neither line. */
size_t line_break_before(const char *text, size_t fits);

#endif
