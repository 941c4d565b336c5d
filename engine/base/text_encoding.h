/* Between UTF-8 and the other encodings that text files are saved in. */
#ifndef KABE_TEXT_ENCODING_H
#define KABE_TEXT_ENCODING_H

#include "base/span.h"

typedef enum { TEXT_UTF8, TEXT_UTF16LE, TEXT_UTF16BE, TEXT_UTF32LE, TEXT_UTF32BE } TextCharset;

typedef struct {
    TextCharset charset;
    bool has_mark; /* the file starts with a byte-order mark */
} TextEncoding;

TextEncoding text_encoding(Span file);

/* These set out->failed if memory runs out or the system cannot convert. */

/* Appends the file's text as UTF-8, without its mark. A UTF-8 file is copied unchecked. In the
 * others, a unit that is no character becomes U+FFFD. */
void text_decode(Span file, Buffer *out);
/* The reverse of text_decode(). */
void text_encode(Span text, TextEncoding encoding, Buffer *out);
/* Appends one character of Windows-1252 as UTF-8. */
void text_decode_windows_1252(char byte, Buffer *out);

#endif
