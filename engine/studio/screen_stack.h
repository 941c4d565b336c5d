/* The screens that are open, each on the one that opened it. Only the top one runs. */
#ifndef KABE_SCREEN_STACK_H
#define KABE_SCREEN_STACK_H

#include "ui/screen.h"

enum { MOST_SCREENS = 8 };

/* Start from {0}. It owns none of its screens. */
typedef struct {
    Screen *screens[MOST_SCREENS];
    size_t count;
} ScreenStack;

void screen_stack_push(ScreenStack *stack, Screen *screen);
/* NULL once the first screen has ended. */
Screen *screen_stack_top(const ScreenStack *stack);
/* Pops the screens that have ended and pushes those that were opened. False if there were none. */
bool screen_stack_settle(ScreenStack *stack);

#endif
