/* Looking at a cart's calls, values and costs. */
#include "console/debugging.h"
#include "script/debug/inspect.h"

/* Between these two the cart can say nothing to the host, and whatever it changes is undone. */
static bool begin_looking(Kabe *kabe)
{
    if (!debugging_of(kabe) || !console_enter(kabe))
        return false;
    if (!console_keep(kabe, &kabe->debugging->undo)) {
        console_leave(kabe);
        return false;
    }
    journal_open(&kabe->debugging->silence, &kabe->host);
    kabe->debugging->silence.is_muted = true;
    return true;
}

static void end_looking(Kabe *kabe)
{
    journal_close(&kabe->debugging->silence, &kabe->host);
    console_restore(kabe, kabe->debugging->undo.data, kabe->debugging->undo.size);
    console_leave(kabe);
}

bool kabe_debug_call(Kabe *kabe, int level, KabeCall *call)
{
    return debugging_of(kabe) && inspect_call(kabe->script, level, call);
}

void kabe_debug_variables(Kabe *kabe, int level, KabeVariables which, KabeVisitor visitor)
{
    if (!begin_looking(kabe))
        return;
    inspect_variables(kabe->script, level, which, visitor);
    end_looking(kabe);
}

bool kabe_debug_watch(Kabe *kabe, int level, const char *expression, KabeVisitor visitor,
                      KabeMessage *error)
{
    if (!begin_looking(kabe)) {
        if (kabe->has_refused)
            *error = *console_refusal();
        else
            message_fail(error, "", 0, "out of memory");
        return false;
    }
    bool has_value = inspect_watch(kabe->script, level, expression, visitor, error);
    end_looking(kabe);
    return has_value;
}

const char *kabe_debug_line(Kabe *kabe, const char *file, int line, size_t *size)
{
    const CodeMap *map = debugging_of(kabe) ? tools_find_line(kabe->script, file, &line) : NULL;
    Span text = map ? code_map_text(map, line) : (Span){0};
    *size = text.size;
    return text.at;
}

const char *kabe_debug_code(Kabe *kabe, int index, size_t *size)
{
    const CodeMap *map = debugging_of(kabe) ? tools_map_at(kabe->script, index) : NULL;
    *size = map ? map->source.text.size : 0;
    return map ? buffer_text(&map->source.text) : NULL;
}

bool kabe_debug_profile(Kabe *kabe, double (*now)(void))
{
    if (!debugging_of(kabe))
        return false;
    profiler_start(&kabe->debugging->tools.profiler, now);
    profiler_clear(kabe->debugging->tools.maps);
    return true;
}

KabeFrameTime kabe_debug_frame_time(const Kabe *kabe)
{
    return kabe->debugging ? kabe->debugging->tools.profiler.frame : (KabeFrameTime){0};
}

int kabe_debug_dearest(const Kabe *kabe, KabeCostKind kind, KabeCost *costs, int most)
{
    return kabe->debugging ? profiler_list(kabe->debugging->tools.maps, kind, costs, most) : 0;
}
