#include "cli/cli.h"

#include <string.h>

#include "cli/commands.h"
#include "cli/run_arguments.h"
#include "play/demos.h"
#include "play/run_options.h"
#include "ui/languages.h"
#include "ui/terminal.h"

typedef struct {
    const char *name;
    int (*run)(Invocation *invocation);
    const char *arguments, *summary;
} Command;

static const Command commands[] = {
    {"run", command_run, "CART [options]", "play a cart or a bundled game; \"run\" is optional"},
    {"studio", command_studio, "[OUT.html]", "open the studio in a browser, or write its page"},
    {"new", command_new, "NAME [--from DEMO]", "start a game in a new folder"},
    {"check", command_check, "CART...", "look for mistakes without running; count tokens"},
    {"convert", command_convert, "IN OUT", "write a cart as .p8, .p8.png, .p8.rom or a folder"},
    {"export", command_export, "CART OUT", "make a game that others can play, such as game.html"},
    {"help", command_help, "[WORD]", "explain a call, the language or the colours"},
    {"edit", command_edit, "CART", "draw sprites and maps, and make sounds and music"},
    {"learn", command_learn, "[FOLDER]", "take the course; --check FOLDER... marks a class"},
    {"demos", command_demos, "", "list the bundled games"},
    {"language", command_language, "[CODE]", "switch to en, es, ja or ko, or to auto"},
};

static void print_command(const Command *command)
{
    int width = 27 - (int)strlen(command->name);
    terminal_printf(STREAM_OUT, "  kabe %s %-*s %s\n", command->name, width, command->arguments,
                    command->summary);
}

static int print_usage(const Command *only)
{
    terminal_printf(STREAM_OUT, "Usage:\n");
    if (only) {
        print_command(only);
    } else {
        print_command(&(Command){"", NULL, "", "choose a game in the launcher"});
        for (size_t i = 0; i < COUNT_OF(commands); i++)
            print_command(&commands[i]);
    }
    if (!only || only->run == command_run)
        terminal_printf(
            STREAM_OUT,
            "\nA cart is a .p8, .p8.png, .p8.rom or .lua file, or a folder with main.lua.\n"
            "\nOptions of run:\n%s\nIn the window, F1 lists the keys.\n",
            run_arguments_help);
    return 0;
}

static const Command *find_command(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (!strcmp(commands[i].name, name))
            return &commands[i];
    return NULL;
}

static bool asks_for_help(int argc, char **argv)
{
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++)
        if (!strcmp(argv[i], "--help") || !strcmp(argv[i], "-h"))
            return true;
    return false;
}

/* A bare word that is no file and no bundled game was meant as a command. */
static bool could_start_a_run(const char *word)
{
    Demo demo;
    return word[0] == '-' || strpbrk(word, "./:") || platform_kind(word) != ENTRY_MISSING ||
           demo_meant(word, &demo);
}

int cli_main(int argc, char **argv, WindowRunner *run_window)
{
    Invocation invocation = {{.count = argc - 1, .words = argv + 1}, run_window};
    language_start();
    if (argc < 2)
        return command_launch(&invocation);
    const Command *command = find_command(argv[1]);
    if (asks_for_help(argc, argv))
        return print_usage(command);
    if (!strcmp(argv[1], "--version")) {
        terminal_printf(STREAM_OUT, "kabe " KABE_VERSION "\n");
        return 0;
    }
    if (command) {
        arguments_next(&invocation.arguments);
        return command->run(&invocation);
    }
    if (could_start_a_run(argv[1]))
        return command_run(&invocation);
    terminal_printf(STREAM_ERROR,
                    "kabe: there is no command, cart or bundled game called \"%s\"\n"
                    "  kabe --help lists the commands, and kabe demos the games.\n",
                    argv[1]);
    return EXIT_USAGE;
}
