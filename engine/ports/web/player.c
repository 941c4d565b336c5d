/* What the page of an exported game adds to the port. It is linked without the tools. */
#include "base/wide_font.h"
#include "play/bundle.h"
#include "play/demos.h"
#include "play/headless.h"
#include "ports/web/web.h"

/* These keep the real ones out of the page, which has its own game and words its own messages. */
const EmbeddedFile bundled_carts[] = {{0}};
const WideFont wide_font_large = {0};

/* The bundle's bytes, and the path of the input file, must stay. That path may be NULL. */
WEB_EXPORT bool web_open_game(const char *bytes, size_t size, const char *input);
/* As `kabe run --headless --timeout 0` does. Returns the exit status. */
WEB_EXPORT int web_run_headless(const char *bytes, size_t size, const char *input, int frames);

static bool take_bundle(RunOptions *run, Span bytes, const char *input)
{
    static Bundle bundle;
    web_close();
    bundle_close(&bundle);
    *run = run_options_default(NULL);
    run->bundle = &bundle;
    run->input = input;
    return bundle_open(&bundle, bytes);
}

bool web_open_game(const char *bytes, size_t size, const char *input)
{
    StudioOptions options = {.mode = STUDIO_GAME};
    return take_bundle(&options.run, (Span){bytes, size}, input) &&
           web_open(studio_open_game, options);
}

int web_run_headless(const char *bytes, size_t size, const char *input, int frames)
{
    RunOptions run;
    if (!take_bundle(&run, (Span){bytes, size}, input))
        return EXIT_CART;
    run.headless = true;
    run.frames = frames;
    run.timeout = 0;
    return headless_run(&run);
}
