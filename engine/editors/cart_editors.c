#include "editors/cart_editors.h"

#include <stdlib.h>

#include "base/message.h"
#include "editors/cart_store.h"
#include "kabe_debug.h"
#include "project/editable_copy.h"
#include "ui/terminal.h"

struct CartEditors {
    CartStore store;
    Editors *editors;
    Sources sources;
    DraftSlot code_draft;
};

/* A draft that cannot be read is set aside, so that the next one does not replace it. */
static void offer_draft(CartEditors *self, const char *path,
                        const char *(*offer)(Editors *editors, const void *bytes, size_t size))
{
    if (platform_kind(path) != ENTRY_FILE)
        return;
    Buffer draft = {0}, aside = {0};
    const char *unread = platform_read(path, &draft);
    const char *why = unread ? unread : offer(self->editors, buffer_text(&draft), draft.size);
    if (why) {
        buffer_printf(&aside, "%s.unread", path);
        bool moved = !unread && !aside.failed &&
                     !platform_write(aside.data, buffer_text(&draft), draft.size) &&
                     !platform_remove(path);
        terminal_say(STREAM_ERROR, "%s: this unsaved work cannot be restored: %s\n",
                     moved ? aside.data : path, why);
        editors_say(self->editors, "Unsaved work from last time cannot be restored: %s", why);
    }
    buffer_free(&aside);
    buffer_free(&draft);
}

/* Code that cannot be opened is no reason to keep the author from the other editors. */
static bool add_code(CartEditors *self, EditStage *stage, KabeMessage *error)
{
    const Cart *cart = &self->store.cart;
    if (!sources_open(&self->sources, cart->path, cart->dialect, &stage->files->allowed, error)) {
        sources_close(&self->sources);
        editors_say(self->editors, "The code of %s cannot be edited: %s", error->file, error->text);
        return true;
    }
    draft_slot_open(&self->code_draft, self->store.path, "code");
    if (!editors_add_code(self->editors, &self->sources, &self->code_draft, stage))
        return message_fail(error, cart->path, 0, "out of memory");
    offer_draft(self, self->code_draft.path, editors_offer_code_draft);
    return true;
}

CartEditors *cart_editors_open(const char *cart, EditStage *stage, KabeMessage *error)
{
    char path[PATH_SIZE];
    bool copied;
    if (!editable_copy_path(cart, path, &copied, error))
        return NULL;
    CartEditors *self = calloc(1, sizeof *self);
    if (!self) {
        message_fail(error, cart, 0, "out of memory");
        return NULL;
    }
    cart_store_open(&self->store, path);
    self->editors = editors_open(&self->store.store, error);
    if (!self->editors || (stage && !add_code(self, stage, error))) {
        cart_editors_close(self);
        return NULL;
    }
    if (copied) {
        terminal_say(STREAM_ERROR, "kabe: editing a copy, %s\n", path);
        editors_say(self->editors, "You are editing a copy, %s. The original stays as it is", path);
    }
    if (self->store.draft.has_company)
        editors_say(self->editors, "This cart is open in another window too");
    offer_draft(self, self->store.draft.path, editors_offer_draft);
    return self;
}

void cart_editors_close(CartEditors *self)
{
    if (!self)
        return;
    editors_close(self->editors);
    sources_close(&self->sources);
    draft_slot_close(&self->code_draft);
    cart_store_close(&self->store);
    free(self);
}

void cart_editors_enter(CartEditors *self, Kabe *kabe)
{
    editors_context(self->editors)->levels = *kabe_debug_level_walls(kabe);
    editors_enter(self->editors, kabe_debug_wall_settings(kabe));
}

Screen *cart_editors_screen(CartEditors *self)
{
    return editors_screen(self->editors);
}

void cart_editors_show_code(CartEditors *self, const char *file, int line)
{
    editors_show_code(self->editors, file, line);
}

bool cart_editors_are_unsaved(CartEditors *self)
{
    return cart_editors_rom(self) || sources_are_unsaved(&self->sources);
}

void cart_editors_lend_code(CartEditors *self, CartFiles *files)
{
    files->amend = self ? sources_amend : NULL;
    files->amend_user = self ? &self->sources : NULL;
}

const char *cart_editors_cart(const CartEditors *self)
{
    return self->store.path;
}

const uint8_t *cart_editors_rom(CartEditors *self)
{
    return editors_unsaved_rom(self->editors);
}
