/* The program's commands. Each gets its own name as argv[0], and returns the exit status. */
#ifndef KABE_COMMANDS_H
#define KABE_COMMANDS_H

int command_run(int argc, char **argv);
int command_new(int argc, char **argv);
int command_edit(int argc, char **argv);
int command_check(int argc, char **argv);
int command_convert(int argc, char **argv);
int command_learn(int argc, char **argv);
int command_help(int argc, char **argv);
int command_demos(int argc, char **argv);

#endif
