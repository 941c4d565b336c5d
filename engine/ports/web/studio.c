/* What the studio's page adds to the port. */
#include "ports/web/web.h"

/* `path` is the cart, or the course's folder. It must stay. */
WEB_EXPORT bool web_open_studio(int mode, const char *path);

bool web_open_studio(int mode, const char *path)
{
    return web_open(studio_open, (StudioOptions){.mode = (StudioMode)mode,
                                                 .run = run_options_default(path),
                                                 .course = path,
                                                 .lesson = -1});
}
