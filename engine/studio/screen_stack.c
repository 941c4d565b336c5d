#include "studio/screen_stack.h"

#include <assert.h>

void screen_stack_push(ScreenStack *stack, Screen *screen)
{
    assert(stack->count < MOST_SCREENS);
    stack->screens[stack->count++] = screen;
}

Screen *screen_stack_top(const ScreenStack *stack)
{
    return stack->count ? stack->screens[stack->count - 1] : NULL;
}

/* The screen below may free the one that ended, or open it again. */
static void pop(ScreenStack *stack)
{
    Screen *ended = stack->screens[--stack->count], *below = screen_stack_top(stack);
    ScreenOutcome outcome = ended->outcome;
    ended->outcome = SCREEN_STAY;
    if (below)
        below->resume(below, outcome);
}

bool screen_stack_settle(ScreenStack *stack)
{
    for (bool changed = false;; changed = true) {
        Screen *top = screen_stack_top(stack);
        if (top && top->opened) {
            assert(top->resume);
            screen_stack_push(stack, top->opened);
            top->opened = NULL;
        } else if (top && top->outcome != SCREEN_STAY) {
            pop(stack);
        } else {
            return changed;
        }
    }
}
