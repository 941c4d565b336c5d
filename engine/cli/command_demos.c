#include "cli/commands.h"
#include "play/demos.h"
#include "ui/terminal.h"
#include "ui/words.h"

int command_demos(Invocation *invocation)
{
    if (invocation->arguments.count > 0) {
        terminal_printf(STREAM_ERROR, "kabe: demos takes no arguments; to play one: kabe run %s\n",
                        invocation->arguments.words[0]);
        return EXIT_USAGE;
    }
    Demo demo;
    for (int i = 0; demo_at(i, &demo); i++)
        terminal_printf(STREAM_OUT, "%-8s %s\n", demo.name, words_for(demo.about));
    return 0;
}
