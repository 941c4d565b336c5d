/* What kabe_debug.h promises, apart from collision. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/message.h"
#include "console/debugging.h"
#include "machine/ram.h"
#include "script/errors/cart_check.h"

static_assert((int)KABE_MEMORY_SIZE == MEM_SIZE && (int)KABE_ROM_SIZE == ROM_SIZE,
              "kabe_debug.h states the machine's sizes");

void kabe_debug_allow_assignments(Kabe *kabe, bool allowed)
{
    kabe->open_globals = allowed;
}

/* Restoring a snapshot afterwards undoes whatever an expression or a failed statement changed. */
static KabeEval evaluate(Kabe *kabe, int level, const char *code, char **shown, KabeMessage *error)
{
    Buffer before = {0}, values = {0};
    if (!console_keep(kabe, &before)) {
        message_fail(error, "prompt", 0, "out of memory");
        return KABE_EVAL_FAILED;
    }
    KabeEval result = script_eval(kabe->script, level, code, &values, error);
    if (values.failed) {
        message_fail(error, "prompt", 0, "out of memory");
        result = KABE_EVAL_FAILED;
    }
    if (result != KABE_EVAL_STATEMENT)
        console_restore(kabe, before.data, before.size);
    else if (kabe->state.status == KABE_STOPPED)
        debugging_note_edit(kabe, level, code);
    buffer_free(&before);
    if (result == KABE_EVAL_EXPRESSION)
        *shown = values.data;
    else
        buffer_free(&values);
    return result;
}

KabeEval kabe_debug_eval(Kabe *kabe, const char *code, char **shown, KabeMessage *error)
{
    return kabe_debug_eval_in(kabe, 0, code, shown, error);
}

void kabe_debug_watch_calls(Kabe *kabe, const KabeCallWatch *watch)
{
    kabe->call_watch = watch;
}

KabeEval kabe_debug_eval_in(Kabe *kabe, int level, const char *code, char **shown,
                            KabeMessage *error)
{
    *shown = NULL;
    if (!console_enter(kabe)) {
        *error = *console_refusal();
        return KABE_EVAL_FAILED;
    }
    KabeEval result = evaluate(kabe, level, code, shown, error);
    console_leave(kabe);
    return result;
}

uint8_t *kabe_debug_memory(Kabe *kabe)
{
    return kabe->state.machine.ram;
}

const uint8_t *kabe_debug_rom(const Kabe *kabe)
{
    return kabe->state.rom;
}

void kabe_debug_set_rom(Kabe *kabe, const uint8_t rom[KABE_ROM_SIZE])
{
    memmove(kabe->state.rom, rom, ROM_SIZE);
    memcpy(kabe->state.machine.ram, kabe->state.rom, ROM_SIZE);
}

int kabe_debug_sprite_pixel(const Kabe *kabe, int x, int y)
{
    return sheet_get(&kabe->state.machine, x, y);
}

KabeCartState kabe_debug_cart_state(const Kabe *kabe)
{
    const Machine *machine = &kabe->state.machine;
    const WallClock *clock = &script_context(kabe->script)->clock;
    const Tools *tools = script_context(kabe->script)->tools;
    return (KabeCartState){
        .date = {clock->sixtieths / 60, clock->zone},
        .reads_date = clock->was_read,
        .wants_debugger = tools && tools->stepper.was_asked_for,
        .takes_assignments = kabe->script->open_globals || kabe->state.dialect == DIALECT_LUA,
        .can_be_debugged = kabe->script->is_debugged || kabe->state.dialect == DIALECT_LUA,
        .is_followed = tools && (tools->stepper.is_on || tools->profiler.now),
        .is_pico8 = kabe->state.dialect == DIALECT_PICO8,
        .in_menu = script_context(kabe->script)->menu.open,
        .reads_typing = machine->input.typing_read,
        .wants_devices = input_wants_devices(&machine->input, machine->ram),
        .locks_pointer = input_locks_pointer(machine->ram),
        .load = (double)machine->cycles * kabe_frame_rate(kabe) / CYCLES_PER_SECOND};
}

void kabe_debug_save_now(Kabe *kabe)
{
    if (!console_enter(kabe))
        return;
    storage_save_cartdata(kabe, true);
    console_leave(kabe);
}

/* Lua owns nothing outside the console's heap, so starting an empty cart there leaks nothing. */
void kabe_debug_abandon(Kabe *kabe, const char *reason)
{
    static const char empty_cart[] = "return";
    KabeMessage error;
    message_fail(&error, kabe->state.path, 0, "%s", reason);
    message_set_fix(&error, "It was stuck inside Lua itself, as when freeing a very long chain of "
                            "weak keys, so the line is not known.");
    console_leave(kabe); /* The call that the host jumped out of never did. */
    kabe_load_bytes(kabe, "stopped.lua", empty_cart, strlen(empty_cart), 0);
    kabe->state.error = error;
    kabe->state.status = KABE_FAILED;
}

KabeCheck kabe_debug_check(Kabe *kabe)
{
    if (!console_enter(kabe))
        return (KabeCheck){.errors = 1, .code = ""};
    Findings findings = cart_check_thoroughly(kabe->script, &kabe->code);
    console_leave(kabe);
    return (KabeCheck){findings.errors, findings.tokens, buffer_text(&kabe->code.text),
                       kabe->code.text.size};
}
