#include "editors/cart_editors.h"

#include <stdlib.h>

#include "base/message.h"
#include "cli/commands.h"
#include "console/collision_view.h"
#include "editors/cart_store.h"
#include "project/editable_copy.h"
#include "studio/panel.h"
#include "ui/terminal.h"

struct Editing {
    EditFiles files;
    Editors *editors;
};

/* A draft that cannot be read is set aside, so that the next one does not replace it. */
static void offer_draft(Editing *editing)
{
    const char *path = editing->files.draft_path;
    if (platform_kind(path) != ENTRY_FILE)
        return;
    Buffer draft = {0}, aside = {0};
    const char *unread = platform_read(path, &draft);
    const char *why =
        unread ? unread : editors_offer_draft(editing->editors, draft.data, draft.size);
    if (why) {
        buffer_printf(&aside, "%s.unread", path);
        bool moved = !unread && !aside.failed &&
                     !platform_write(aside.data, buffer_text(&draft), draft.size) &&
                     !platform_remove(path);
        terminal_printf(stderr, "%s: this unsaved work cannot be restored: %s\n",
                        moved ? aside.data : path, why);
        editors_say(editing->editors, "Unsaved work from last time cannot be restored: %s", why);
    }
    buffer_free(&aside);
    buffer_free(&draft);
}

Editing *editing_open(const char *cart, KabeMessage *error)
{
    char path[PATH_SIZE];
    bool copied;
    if (!edit_copy_if_needed(cart, path, &copied, error))
        return NULL;
    Editing *editing = malloc(sizeof *editing);
    if (!editing) {
        message_fail(error, cart, 0, "out of memory");
        return NULL;
    }
    edit_files_open(&editing->files, path);
    editing->editors = editors_open(&editing->files.store, error);
    if (!editing->editors) {
        editing_close(editing);
        return NULL;
    }
    if (copied) {
        terminal_printf(stderr, "kabe: editing a copy, %s\n", path);
        editors_say(editing->editors, "You are editing a copy, %s. The original stays as it is",
                    path);
    }
    offer_draft(editing);
    return editing;
}

void editing_close(Editing *editing)
{
    if (!editing)
        return;
    editors_close(editing->editors);
    edit_files_close(&editing->files);
    free(editing);
}

void editing_enter(Editing *editing, Kabe *kabe)
{
    WallSettings walls = kabe ? collision_settings(kabe) : walls_default_settings;
    editors_enter(editing->editors, &walls);
}

Screen *editing_screen(Editing *editing)
{
    return editors_screen(editing->editors);
}

const char *editing_cart(const Editing *editing)
{
    return editing->files.path;
}

const uint8_t *editing_rom(Editing *editing)
{
    return editors_unsaved_rom(editing->editors);
}

int command_edit(int argc, char **argv)
{
    RunOptions options;
    if (argc < 2) {
        terminal_printf(stderr, "kabe: edit needs a cart: kabe edit CART\n"
                                "  To start a new one: kabe new NAME\n");
        return EXIT_USAGE;
    }
    if (!options_parse(&options, argc - 1, argv + 1))
        return EXIT_USAGE;
    if (options.headless) {
        terminal_printf(stderr, "kabe: the editors need a window, so edit takes no --headless\n");
        return EXIT_USAGE;
    }
    options.edit = true;
    return play_cart(&options);
}
