/* POSIX's iconv, which Windows lacks, for the encodings that base/text_encoding.c names. */
#ifndef KABE_ICONV_H
#define KABE_ICONV_H

#include <stddef.h>

typedef struct IconvConverter *iconv_t;

iconv_t iconv_open(const char *to, const char *from);
size_t iconv(iconv_t converter, char **in, size_t *in_size, char **out, size_t *room);
int iconv_close(iconv_t converter);

#endif
