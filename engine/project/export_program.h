/* A game as one program. */
#ifndef KABE_EXPORT_PROGRAM_H
#define KABE_EXPORT_PROGRAM_H

#include "project/export.h"

bool export_program_windows(const Export *job, KabeMessage *error);
bool export_program_linux(const Export *job, KabeMessage *error);

#endif
