/* An XML file as a tree of elements, read by Expat. */
#ifndef KABE_XML_TREE_H
#define KABE_XML_TREE_H

#include "base/arena.h"
#include "base/span.h"
#include "kabe.h"

typedef struct XmlElement XmlElement;
struct XmlElement {
    const char *name;
    const char *text;        /* empty unless it holds text alone */
    const char **attributes; /* each name, then its value; NULL after the last */
    const char *file;
    int line;
    XmlElement *children, *next;
};

/* Returns the root, which lasts as long as the arena, or NULL. */
const XmlElement *xml_read(Arena *arena, const char *file, Span bytes, KabeMessage *error);

/* These take NULL for an element that has nothing. */

/* Empty if there is no such attribute. */
const char *xml_text(const XmlElement *element, const char *attribute);
/* The first child of this name, or NULL. */
const XmlElement *xml_child(const XmlElement *element, const char *name);
bool xml_is(const XmlElement *element, const char *name);

#endif
