/* A game as one web page. */
#ifndef KABE_EXPORT_WEB_H
#define KABE_EXPORT_WEB_H

#include "project/export.h"

/* Appends the player's page with the game in the places that it marks, such as {{title}}. */
void export_web_fill(Buffer *out, const char *player, const Bundle *bundle, Span packed);

bool export_web_page(const Export *job, KabeMessage *error);
bool export_web_zip(const Export *job, KabeMessage *error);

#endif
