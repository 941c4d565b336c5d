#include "console/console.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/date.h"
#include "base/message.h"
#include "cart/map_objects.h"
#include "script/vm/heap.h"

static bool read_module(void *console, const char *name, Source *code, KabeMessage *error)
{
    Kabe *kabe = console;
    return cart_load_module(code, &kabe->host, kabe->state.path, name, error);
}

static bool fail(Kabe *kabe)
{
    kabe->state.status = KABE_FAILED;
    kabe->state.sample_count = 0;
    return false;
}

Kabe *kabe_create(const KabeHost *host)
{
    return kabe_create_with(host, NULL);
}

static Script *create_script(KabeOptions options)
{
    enum { USUAL_HEAP = 64, LARGEST_HEAP = HEAP_LARGEST_LIMIT >> 20 };
    int mebibytes = options.heap_mebibytes ? options.heap_mebibytes : USUAL_HEAP;
    if (mebibytes < 0 || mebibytes > LARGEST_HEAP)
        return NULL;
    return script_create((size_t)mebibytes << 20, options.polls);
}

static void free_console(Kabe *kabe)
{
    script_destroy(kabe->script);
    c_locale_destroy(kabe->locale);
    source_free(&kabe->code);
    debugging_free(kabe->debugging);
    free(kabe->trace);
    free(kabe);
}

/* This counter is all that consoles share. An address cannot tell them apart, since a new console
 * may be given that of a destroyed one. */
static unsigned next_serial(void)
{
    static atomic_uint consoles_made;
    return atomic_fetch_add(&consoles_made, 1);
}

Kabe *kabe_create_with(const KabeHost *host, const KabeOptions *options)
{
    Kabe *kabe = calloc(1, sizeof *kabe);
    if (!kabe)
        return NULL;
    kabe->script = create_script(options ? *options : (KabeOptions){0});
    kabe->locale = c_locale_create();
    if (!kabe->script || !kabe->locale) {
        free_console(kabe);
        return NULL;
    }
    kabe->serial = next_serial();
    console_set_host(kabe, host ? host : &(KabeHost){0});
    Context *context = script_context(kabe->script);
    context->machine = &kabe->state.machine;
    context->host = &kabe->host;
    context->console = kabe;
    context->read_module = read_module;
    context->storage = &storage_services;
    machine_boot(&kabe->state.machine, kabe->state.rom);
    message_fail(&kabe->state.error, "", 0, "no cart is loaded");
    fail(kabe);
    return kabe;
}

void kabe_destroy(Kabe *kabe)
{
    if (!kabe || !console_enter(kabe))
        return;
    storage_save_cartdata(kabe, true);
    console_leave(kabe);
    free_console(kabe);
}

void console_clear_trace(Kabe *kabe)
{
    if (kabe->trace)
        trace_clear(kabe->trace);
}

bool console_boot(Kabe *kabe, const Cart *cart, bool is_fresh)
{
    ConsoleState *state = &kabe->state;
    memset(state, 0, offsetof(ConsoleState, storage));
    state->dialect = script_context(kabe->script)->dialect = cart->dialect;
    snprintf(state->path, sizeof state->path, "%s", cart->path);
    memcpy(state->rom, cart->rom, ROM_SIZE);
    if (is_fresh)
        storage_adopt_cstore(kabe);
    machine_boot(&state->machine, state->rom);
    source_free(&kabe->code);
    if (!source_copy(&kabe->code, &cart->code)) {
        message_fail(&state->error, cart->path, 0, "out of memory");
        return fail(kabe);
    }
    if (!script_start(kabe->script, &kabe->code, state->storage.seed,
                      kabe->open_globals || kabe->call_watch, &state->error))
        return fail(kabe);
    if (kabe->call_watch)
        script_watch_calls(kabe->script, kabe->call_watch);
    if (!cart->objects.size || script_keep(kabe->script, MAP_OBJECTS_KEY, span_of(&cart->objects)))
        return true;
    message_fail(&state->error, cart->path, 0, "there is not enough memory for the map's objects");
    return fail(kabe);
}

static bool start_game(Kabe *kabe, const Cart *cart, uint32_t seed)
{
    if (kabe->debugging)
        debugging_forget_cart(kabe);
    storage_save_cartdata(kabe, true);
    kabe->state.storage = (Storage){.seed = seed};
    console_clear_trace(kabe);
    script_context(kabe->script)->hints_due = true;
    script_context(kabe->script)->clock = (WallClock){0};
    return console_boot(kabe, cart, true);
}

bool kabe_load(Kabe *kabe, const char *path, uint32_t seed)
{
    if (!console_enter(kabe))
        return false;
    Cart cart = {0};
    bool read = cart_load(&cart, &kabe->host, path, &kabe->state.error);
    bool started = read ? start_game(kabe, &cart, seed) : fail(kabe);
    cart_free(&cart);
    console_leave(kabe);
    return started;
}

bool kabe_load_bytes(Kabe *kabe, const char *name, const void *bytes, size_t size, uint32_t seed)
{
    if (!console_enter(kabe))
        return false;
    Cart cart = {0};
    bool read = cart_load_bytes(&cart, &kabe->host, name, bytes, size, &kabe->state.error);
    bool started = read ? start_game(kabe, &cart, seed) : fail(kabe);
    cart_free(&cart);
    console_leave(kabe);
    return started;
}

/* At 60 frames a second, a frame is 367 and a half samples. */
static void make_sound(ConsoleState *state, int frame_rate, bool in_menu)
{
    int sixtieths = KABE_SAMPLE_RATE * (60 / frame_rate) + state->spare_samples;
    state->sample_count = (size_t)(sixtieths / 60);
    state->spare_samples = sixtieths % 60;
    if (in_menu && state->machine.ram[MEM_SOUND_PAUSE] != 2)
        memset(state->samples, 0, sizeof state->samples);
    else
        sound_render(&state->machine.sound, state->machine.ram, state->samples,
                     state->sample_count);
}

static bool is_cut_short(KabeStatus status)
{
    return status == KABE_FAILED || status == KABE_INTERRUPTED;
}

/* A cart that load() or run() asks for finishes the frame that the old one left. If it leaves as
 * well, the third waits for the next step, so that a cart cannot hold the host by restarting. */
static KabeStatus run_frame(Kabe *kabe, const KabeInput *input)
{
    ConsoleState *state = &kabe->state;
    KabeStatus status = KABE_RUNNING;
    if (!state->storage.wants_cart)
        status = script_step(kabe->script, &state->error);
    if (!is_cut_short(status) && state->storage.wants_cart)
        status = storage_change_cart(kabe, input) ? script_step(kabe->script, &state->error)
                                                  : KABE_FAILED;
    return !is_cut_short(status) && state->storage.wants_cart ? KABE_RUNNING : status;
}

KabeStatus console_step(Kabe *kabe, const KabeInput *input)
{
    static const KabeInput no_input;
    ConsoleState *state = &kabe->state;
    Machine *machine = &state->machine;
    state->sample_count = 0;
    if (is_cut_short(state->status) || state->status == KABE_QUIT)
        return state->status;
    machine->cycles = 0;
    /* The last frame's marks stay while the cart is behind its pause menu. */
    if (!script_context(kabe->script)->menu.open)
        console_clear_trace(kabe);
    input = input ? input : &no_input;
    input_begin_frame(&machine->input, machine->ram, input, kabe_frame_rate(kabe));
    storage_begin_step(kabe, input);
    state->status = run_frame(kabe, input);
    script_context(kabe->script)->clock.sixtieths += 60 / kabe_frame_rate(kabe);
    storage_save_cartdata(kabe, state->status != KABE_RUNNING);
    if (!is_cut_short(state->status))
        make_sound(state, kabe_frame_rate(kabe), script_context(kabe->script)->menu.open);
    return state->status;
}

KabeStatus kabe_step(Kabe *kabe, const KabeInput *input)
{
    if (!console_enter(kabe))
        return KABE_FAILED;
    KabeStatus status = kabe->debugging ? debugging_step(kabe, input) : console_step(kabe, input);
    console_leave(kabe);
    return status;
}

void kabe_set_date(Kabe *kabe, KabeDate date)
{
    WallClock *clock = &script_context(kabe->script)->clock;
    date = date_clamp(date);
    *clock = (WallClock){true, clock->was_read, date.seconds * 60, date.zone};
}

KabeStatus kabe_status(const Kabe *kabe)
{
    return kabe->state.status;
}

int kabe_frame_rate(const Kabe *kabe)
{
    return script_context(kabe->script)->frame_rate;
}

void kabe_pixels(const Kabe *kabe, uint32_t pixels[KABE_WIDTH * KABE_HEIGHT])
{
    machine_pixels(&kabe->state.machine, pixels);
    pause_menu_draw(&script_context(kabe->script)->menu, pixels);
}

const int16_t *kabe_samples(const Kabe *kabe, size_t *count)
{
    *count = kabe->state.sample_count;
    return kabe->state.samples;
}

const KabeMessage *kabe_error(const Kabe *kabe)
{
    if (kabe->has_refused)
        return console_refusal();
    return kabe->state.status == KABE_FAILED ? &kabe->state.error : NULL;
}

void kabe_interrupt(Kabe *kabe)
{
    script_interrupt(kabe->script);
}

void kabe_cancel(Kabe *kabe)
{
    script_cancel(kabe->script);
}
