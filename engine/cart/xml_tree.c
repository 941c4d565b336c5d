#include "cart/xml_tree.h"

#include <expat.h>
#include <string.h>

#include "base/message.h"
#include "base/plain_text.h"

enum { DEEPEST = 64 };

static const char no_memory[] = "there is not enough memory to read this file";

typedef struct {
    XML_Parser parser;
    Arena *arena;
    const char *file;
    const char *refusal;
    Buffer text; /* since the last tag */
    XmlElement *root;
    XmlElement *open[DEEPEST];
    XmlElement **link; /* where the next element goes */
    int depth;
} XmlReader;

static void refuse(XmlReader *reader, const char *why)
{
    reader->refusal = why;
    XML_StopParser(reader->parser, XML_FALSE);
}

static void *take(XmlReader *reader, size_t size)
{
    void *memory = arena_take(reader->arena, size);
    if (!memory)
        refuse(reader, no_memory);
    return memory;
}

static const char *keep(XmlReader *reader, const char *text)
{
    size_t size = strlen(text) + 1;
    char *kept = take(reader, size);
    return kept ? memcpy(kept, text, size) : "";
}

static const char **keep_attributes(XmlReader *reader, const char **attributes)
{
    size_t count = 0;
    while (attributes[count])
        count++;
    const char **kept = take(reader, (count + 1) * sizeof *kept);
    for (size_t i = 0; kept && i < count; i++)
        kept[i] = keep(reader, attributes[i]);
    return kept;
}

static void XMLCALL on_start(void *user, const char *name, const char **attributes)
{
    XmlReader *reader = user;
    if (reader->depth == DEEPEST)
        refuse(reader, "this file's elements lie more than 64 deep");
    XmlElement *element = reader->refusal ? NULL : take(reader, sizeof *element);
    if (!element)
        return;
    *element = (XmlElement){keep(reader, name), "", keep_attributes(reader, attributes),
                            reader->file, .line = (int)XML_GetCurrentLineNumber(reader->parser)};
    *reader->link = reader->open[reader->depth++] = element;
    reader->link = &element->children;
    buffer_truncate(&reader->text, 0);
}

static void XMLCALL on_end(void *user, const char *name)
{
    (void)name;
    XmlReader *reader = user;
    if (reader->text.failed)
        refuse(reader, no_memory);
    if (reader->refusal)
        return;
    XmlElement *element = reader->open[--reader->depth];
    if (!element->children && reader->text.size)
        element->text = keep(reader, reader->text.data);
    reader->link = &element->next;
}

static void XMLCALL on_text(void *user, const char *text, int size)
{
    buffer_append(&((XmlReader *)user)->text, text, (size_t)size);
}

/* Entities can make a small file expand without bound. */
static void XMLCALL on_doctype(void *user, const char *name, const char *system_id,
                               const char *public_id, int has_definitions)
{
    (void)name, (void)system_id, (void)public_id;
    if (has_definitions)
        refuse(user, "this file has definitions in its DOCTYPE, which Kabe does not read");
}

static bool parse(XmlReader *reader, Span text, KabeMessage *error)
{
    XML_Parser parser = reader->parser;
    XML_SetUserData(parser, reader);
    XML_SetElementHandler(parser, on_start, on_end);
    XML_SetCharacterDataHandler(parser, on_text);
    XML_SetStartDoctypeDeclHandler(parser, on_doctype);
    if (XML_Parse(parser, text.at, (int)text.size, XML_TRUE) == XML_STATUS_OK && !reader->refusal)
        return true;
    int line = (int)XML_GetCurrentLineNumber(parser);
    if (reader->refusal)
        return message_fail(error, reader->file, line, "%s", reader->refusal);
    return message_fail(error, reader->file, line, "this is not whole, well-formed XML: %s",
                        XML_ErrorString(XML_GetErrorCode(parser)));
}

const XmlElement *xml_read(Arena *arena, const char *file, Span bytes, KabeMessage *error)
{
    Buffer text = {0};
    XmlReader reader = {XML_ParserCreate("UTF-8"), arena, file, .link = &reader.root};
    bool done = reader.parser ? text_read(bytes, file, &text, error)
                              : message_fail(error, file, 0, no_memory);
    if (done) {
        reader.file = keep(&reader, file);
        done = parse(&reader, span_of(&text), error);
    }
    XML_ParserFree(reader.parser);
    buffer_free(&reader.text);
    buffer_free(&text);
    return done ? reader.root : NULL;
}

const char *xml_text(const XmlElement *element, const char *attribute)
{
    for (const char **pair = element ? element->attributes : NULL; pair && *pair; pair += 2)
        if (strcmp(pair[0], attribute) == 0)
            return pair[1];
    return "";
}

const XmlElement *xml_child(const XmlElement *element, const char *name)
{
    const XmlElement *child = element ? element->children : NULL;
    while (child && !xml_is(child, name))
        child = child->next;
    return child;
}

bool xml_is(const XmlElement *element, const char *name)
{
    return element && strcmp(element->name, name) == 0;
}
