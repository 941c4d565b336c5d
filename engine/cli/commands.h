/* The program's commands. Each returns the exit status. */
#ifndef KABE_COMMANDS_H
#define KABE_COMMANDS_H

#include "cli/arguments.h"
#include "cli/cli.h"

typedef struct {
    Arguments arguments; /* those after the command's name */
    WindowRunner *run_window;
} Invocation;

int command_launch(Invocation *invocation);
int command_run(Invocation *invocation);
int command_new(Invocation *invocation);
int command_edit(Invocation *invocation);
int command_check(Invocation *invocation);
int command_convert(Invocation *invocation);
int command_export(Invocation *invocation);
int command_studio(Invocation *invocation);
int command_learn(Invocation *invocation);
int command_help(Invocation *invocation);
int command_demos(Invocation *invocation);
int command_language(Invocation *invocation);

/* Runs the studio in the port's window. If there can be none, it says so, shows how to run `cart`
 * without one, and returns false. */
bool command_run_studio(const Invocation *invocation, const StudioOptions *options,
                        const char *cart, int *status);

#endif
