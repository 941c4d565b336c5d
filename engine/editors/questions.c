#include "editors/questions.h"

#include <stdio.h>

#include "editors/dialog.h"

/* Closes the question when it is answered, and returns which answer it was. */
static int ask(Questions *questions, const char *title, const char *text, const Control *answers,
               int count)
{
    int answer = dialog_ask(questions->context, title, text, answers, count);
    if (answer != DIALOG_NO_ANSWER)
        questions->open = QUESTION_NONE;
    return answer;
}

void questions_save(Questions *questions)
{
    static const Question after[] = {[SAVING_DONE] = QUESTION_NONE,
                                     [SAVING_CONFLICT] = QUESTION_CONFLICT,
                                     [SAVING_FAILED] = QUESTION_SAVE_FAILED};
    SavingResult result = saving_save(questions->saving);
    questions->open = after[result];
    questions->quit |= result == SAVING_DONE && questions->quit_after_saving;
}

static void ask_quit(Questions *questions)
{
    enum { SAVE, DISCARD };
    static const Control answers[] = {
        [SAVE] = {"Save", ICON_NONE, KEY_ENTER, "Save, then leave"},
        [DISCARD] = {"Discard", ICON_NONE, 'd', "Leave, and lose the changes"},
        {"Stay", ICON_NONE, KEY_ESCAPE, "Go on editing"}};
    char text[600];
    snprintf(text, sizeof text, "%s has changes that are not saved.",
             questions->saving->store->name);
    int answer = ask(questions, "Save before leaving?", text, answers, COUNT_OF(answers));
    if (answer == SAVE) {
        questions->quit_after_saving = true;
        questions_save(questions);
    } else if (answer == DISCARD) {
        saving_discard(questions->saving);
        questions->quit = true;
    }
}

static void ask_conflict(Questions *questions)
{
    enum { MINE, THEIRS };
    static const Control answers[] = {
        [MINE] = {"Keep mine", ICON_NONE, 'm', "Write what is here over the disk's version"},
        [THEIRS] = {"Take the disk's", ICON_NONE, 'd', "Use the disk's. Undo brings yours back"},
        {"Cancel", ICON_NONE, KEY_ESCAPE, "Save nothing for now"}};
    Document *document = &questions->context->document;
    Asset asset = document_dispute(document);
    SourceFile *file =
        questions->context->sources ? sources_dispute(questions->context->sources) : NULL;
    if (asset == ASSET_COUNT && !file) {
        questions_save(questions);
        return;
    }
    char text[PATH_SIZE + 256];
    if (file)
        snprintf(
            text, sizeof text,
            "Another program changed the code in %s while you were editing it here. Which should "
            "be kept?",
            path_name(file->path));
    else
        snprintf(
            text, sizeof text,
            "Another program changed the %s while you were editing the same here. Which should "
            "be kept?",
            document_regions[asset].name);
    int answer = ask(questions, "Changed here and on the disk", text, answers, COUNT_OF(answers));
    if (answer == MINE || answer == THEIRS) {
        if (file)
            source_file_settle(file, answer == MINE);
        else
            document_settle(document, asset, answer == MINE);
        document_commit(document, questions->context->place);
        edit_context_post(questions->context, (EditMessage){.type = EDIT_DESELECT});
        questions_save(questions);
    }
}

static void ask_restore(Questions *questions)
{
    static const Control answers[] = {
        {"Restore", ICON_NONE, KEY_ENTER, "Bring the changes back. You can still undo that"},
        {"Discard", ICON_NONE, 'd', "Forget them for good"}};
    int answer =
        ask(questions, "Restore unsaved work?",
            "Kabe last stopped before your changes here were saved.", answers, COUNT_OF(answers));
    if (answer != DIALOG_NO_ANSWER)
        saving_answer_draft(questions->saving, answer == 0);
}

static void tell_failure(Questions *questions)
{
    static const Control answer = {"Close", ICON_NONE, KEY_ENTER, "Go on editing"};
    const KabeMessage *failure = &questions->saving->failure;
    char line[16] = "", text[1200];
    if (failure->line)
        snprintf(line, sizeof line, ":%d", failure->line);
    snprintf(text, sizeof text, "%s%s: %s\n\nYour work is still here. Mend that, and save again.",
             failure->file, line, failure->text);
    ask(questions, "Not saved", text, &answer, 1);
    if (ui_key(&questions->context->ui, KEY_ESCAPE))
        questions->open = QUESTION_NONE;
}

void questions_work(Questions *questions)
{
    switch (questions->open) {
    case QUESTION_KEYS:
        if (dialog_list_keys(questions->context))
            questions->open = QUESTION_NONE;
        break;
    case QUESTION_QUIT: ask_quit(questions); break;
    case QUESTION_CONFLICT: ask_conflict(questions); break;
    case QUESTION_RESTORE: ask_restore(questions); break;
    case QUESTION_SAVE_FAILED: tell_failure(questions); break;
    default: break;
    }
    if (questions->open == QUESTION_NONE)
        questions->quit_after_saving = false;
}
