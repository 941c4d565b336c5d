#include "cart/tiled_reader.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/message.h"
#include "cart/host_file.h"

enum { MOST_BYTES = 16 << 20, MOST_EXPONENT = 400 };

void tiled_fail(TiledReader *reader, const XmlElement *at, const char *fix, const char *format, ...)
{
    if (reader->failed)
        return;
    char text[sizeof reader->error->text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    message_fail(reader->error, at->file, at->line, "%s", text);
    message_set_fix(reader->error, "%s", fix);
    reader->failed = true;
}

/* Adds digits to the end of `value`, and returns how many. */
static int take_digits(const char **text, double *value)
{
    int count = 0;
    for (; **text >= '0' && **text <= '9'; ++*text, count++)
        *value = *value * 10 + (**text - '0');
    return count;
}

static bool take_sign(const char **text, char sign)
{
    bool found = **text == sign;
    *text += found;
    return found;
}

static int take_exponent(const char **text)
{
    double size = 0;
    if (!take_sign(text, 'e') && !take_sign(text, 'E'))
        return 0;
    bool negative = !take_sign(text, '+') && take_sign(text, '-');
    take_digits(text, &size);
    return (int)fmin(size, MOST_EXPONENT) * (negative ? -1 : 1);
}

bool tiled_take_number(const char **text, double *number)
{
    double value = 0, scale = 1;
    bool negative = take_sign(text, '-');
    int digits = take_digits(text, &value);
    int places = take_sign(text, '.') ? take_digits(text, &value) : 0;
    int exponent = take_exponent(text) - places;
    for (int i = 0; i < abs(exponent) && i < MOST_EXPONENT; i++)
        scale *= 10;
    value = exponent < 0 ? value / scale : value * scale;
    *number = negative && value > 0 ? -value : value;
    return digits + places > 0 && isfinite(value);
}

double tiled_number(TiledReader *reader, const XmlElement *element, const char *attribute)
{
    const char *text = xml_text(element, attribute), *rest = text;
    double number;
    if (!*text)
        return 0;
    if (tiled_take_number(&rest, &number) && !*rest && fabs(number) < 1e15)
        return number;
    tiled_fail(reader, element, "Mend it, or save the map again from Tiled.",
               "%s=\"%.40s\" is not a number that Kabe can use", attribute, text);
    return 0;
}

static const XmlElement *parse_file(TiledReader *reader, const XmlElement *from, const char *path,
                                    Span bytes)
{
    reader->bytes_read += bytes.size;
    if (reader->file_count == TILED_MOST_FILES || reader->bytes_read > MOST_BYTES)
        tiled_fail(reader, from, "Use fewer templates.",
                   "a map may use %d other files, of 16 MiB in all", TILED_MOST_FILES);
    if (span_starts(span_trim(bytes), "{"))
        tiled_fail(reader, from,
                   "In Tiled, save it as XML (.tsx for a tileset, .tx for a template).",
                   "%s is in Tiled's JSON form, which Kabe does not read", path_name(path));
    if (reader->failed)
        return NULL;
    const XmlElement *root = xml_read(&reader->arena, path, bytes, reader->error);
    reader->failed = !root;
    return root ? reader->files[reader->file_count++] = root : NULL;
}

static const XmlElement *read_once(TiledReader *reader, const XmlElement *from, const char *path)
{
    for (int i = 0; i < reader->file_count; i++)
        if (strcmp(reader->files[i]->file, path) == 0)
            return reader->files[i];
    KabeFile file;
    KabeRead result = host_read(reader->host, KABE_FILE_BESIDE, path, &file);
    const XmlElement *root =
        result == KABE_READ_OK ? parse_file(reader, from, path, span_of_file(&file)) : NULL;
    if (result != KABE_READ_OK)
        tiled_fail(reader, from,
                   "Keep that file in the cart's folder, and save the map again from Tiled.",
                   "cannot read %s: %s", path,
                   result == KABE_READ_FAILED ? file.why : "there is no such file");
    free(file.bytes);
    return root;
}

const XmlElement *tiled_open(TiledReader *reader, const XmlElement *from, const char *attribute,
                             const char *root_name)
{
    char name[PATH_SIZE], path[PATH_SIZE];
    if (!path_tidy(name, xml_text(from, attribute)) || !path_beside(path, from->file, name))
        tiled_fail(reader, from, "Keep that file in the cart's folder.", "the path is too long");
    const XmlElement *root = reader->failed ? NULL : read_once(reader, from, path);
    if (root && !xml_is(root, root_name))
        tiled_fail(reader, root, "Save it again from Tiled.", "this file should hold a <%s>",
                   root_name);
    return reader->failed ? NULL : root;
}
