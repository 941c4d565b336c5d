#include "editors/code/code_assist.h"

#include <string.h>

#include "editors/code/text_commands.h"
#include "editors/code/text_motion.h"

typedef struct {
    Sources *sources;
    Buffer paths; /* of the code that the review read from the disk, each with its zero byte */
} Discovery;

static KabeRead read_and_note(void *user, KabeFileUse use, const char *path, KabeFile *file)
{
    Discovery *found = user;
    KabeRead read = cart_files_read_without_saves(&found->sources->rules, use, path, file);
    if (read == KABE_READ_OK && (use == KABE_FILE_INCLUDE || path_ends_with(path, ".lua")))
        buffer_append(&found->paths, path, strlen(path) + 1);
    return read;
}

/* Returns whether the code named a file that was not open yet, and now is. */
static bool review_once(CodeEditor *editor)
{
    Sources *sources = editor->sources;
    CodeFile files[MOST_SOURCES];
    Discovery found = {sources, {0}};
    KabeHost host = {.user = &found, .read = read_and_note};
    ReviewRequest request = {sources_cart(sources, files), &host, editor->context->document.rom};
    editor->assist.note_count = review_cart_from(&request, sources->files[0]->first_line,
                                                 editor->assist.notes, MOST_NOTES - 1);
    int count = sources->count;
    KabeMessage ignored;
    for (size_t at = 0; at < found.paths.size; at += strlen(found.paths.data + at) + 1)
        sources_add(sources, found.paths.data + at, false, &ignored);
    buffer_free(&found.paths);
    return sources->count > count;
}

/* The error that stopped the game is a note too, until the code changes. */
static void add_game_error(CodeEditor *editor)
{
    Assist *assist = &editor->assist;
    const KabeMessage *error = &assist->game_error;
    if (!error->line || assist->game_error_revision != sources_revision(editor->sources))
        return;
    for (int i = 0; i < assist->note_count; i++)
        if (assist->notes[i].message.severity == KABE_ERROR)
            return;
    int index = sources_find(editor->sources, error->file);
    if (index < 0)
        return;
    const SourceFile *file = editor->sources->files[index];
    int line =
        clamp_int(error->line - file->first_line, 0, text_buffer_line_count(&file->text) - 1);
    Span code = span_trim(text_buffer_line(&file->text, line));
    uint32_t start = (uint32_t)(code.at - buffer_text(&file->text.bytes));
    memmove(assist->notes + 1, assist->notes, assist->note_count++ * sizeof(ReviewNote));
    assist->notes[0] = (ReviewNote){{index, start, start + (uint32_t)code.size}, *error};
}

static void review(CodeEditor *editor)
{
    double began = platform_now();
    if (review_once(editor))
        review_once(editor);
    add_game_error(editor);
    editor->assist.review_ticks = (unsigned)((platform_now() - began) * EDITOR_RATE);
    editor->assist.review_due = 0;
}

static void watch_game(CodeEditor *editor)
{
    Assist *assist = &editor->assist;
    const KabeMessage *error = editor->stage->error ? editor->stage->error : &(KabeMessage){0};
    if (error->line == assist->game_error.line && !strcmp(error->text, assist->game_error.text))
        return;
    assist->game_error = *error;
    assist->game_error_revision = sources_revision(editor->sources);
    if (!assist->review_due)
        assist->review_due = editor->context->ticks;
}

static void look_up_help(CodeEditor *editor)
{
    Assist *assist = &editor->assist;
    CodeFile files[MOST_SOURCES];
    CodeCart cart = sources_cart(editor->sources, files);
    CodeCursor cursor = {editor->file, code_text(editor)->cursor};
    CodeHelp *help = &assist->help;
    assist->help_due = 0;
    if (assist->pointed >= 0 && assist->pointed <= text_buffer_size(code_text(editor)))
        assist->has_help = code_help(&cart, (CodeCursor){editor->file, assist->pointed}, help);
    else if (!editor->is_typing && code_help(&cart, cursor, help) && *help->summary)
        assist->has_help = true;
    else
        assist->has_help = code_signature(&cart, cursor, help);
}

void code_assist_tick(CodeEditor *editor)
{
    Assist *assist = &editor->assist;
    unsigned now = editor->context->ticks;
    watch_game(editor);
    if (assist->help_due && now >= assist->help_due)
        look_up_help(editor);
    else if (assist->review_due && now >= assist->review_due && !assist->choice_count)
        review(editor);
}

const ReviewNote *code_assist_note(const CodeEditor *editor, int line)
{
    const Assist *assist = &editor->assist;
    const ReviewNote *gravest = NULL;
    for (const ReviewNote *note = assist->notes; note < assist->notes + assist->note_count; note++)
        if (note->place.file == editor->file &&
            text_buffer_line_at(code_text(editor), (int)note->place.start) == line &&
            (!gravest || note->message.severity < gravest->message.severity))
            gravest = note;
    return gravest;
}

void code_assist_go_to_note(CodeEditor *editor, const ReviewNote *note)
{
    CodeRange place = note->place;
    if (place.file >= 0)
        code_go_to(editor, (CodeRange){place.file, place.start, place.start});
    else
        edit_context_say(editor->context, "%s: %s", note->message.file, note->message.text);
}

/* An error comes before any hint. From a note's own place, the next note follows. */
void code_assist_next_note(CodeEditor *editor)
{
    Assist *assist = &editor->assist;
    watch_game(editor);
    if (assist->review_due)
        review(editor);
    int next = 0;
    for (int i = 0; i < assist->note_count; i++)
        if (assist->notes[i].place.file == editor->file &&
            (int)assist->notes[i].place.start == code_text(editor)->cursor)
            next = (i + 1) % assist->note_count;
    if (assist->note_count)
        code_assist_go_to_note(editor, &assist->notes[next]);
    else
        edit_context_say(editor->context, "Kabe sees no problem in this code");
}

void code_assist_go_to_definition(CodeEditor *editor)
{
    CodeFile files[MOST_SOURCES];
    CodeCart cart = sources_cart(editor->sources, files);
    CodeRange found;
    if (code_definition(&cart, (CodeCursor){editor->file, code_text(editor)->cursor}, &found))
        code_go_to(editor, found);
    else
        edit_context_say(editor->context, "The cursor is not on a name that this cart defines");
}

void code_assist_complete(CodeEditor *editor, bool asked)
{
    Assist *assist = &editor->assist;
    const TextBuffer *text = code_text(editor);
    int start = text_motion_word_edge(text, text->cursor, -1), typed = text->cursor - start;
    bool is_field = start > 0 && strchr(".:", text->bytes.data[start - 1]) &&
                    text_motion_word_edge(text, start - 1, -1) < start - 1;
    assist->choice_count = assist->chosen = assist->first_choice = 0;
    assist->has_chosen = asked;
    if (!asked && typed < 2 && !is_field)
        return;
    CodeFile files[MOST_SOURCES];
    CodeCart cart = sources_cart(editor->sources, files);
    assist->choice_count = code_complete(&cart, (CodeCursor){editor->file, text->cursor},
                                         &assist->replaced, assist->choices, MOST_CHOICES);
    /* A word that is already whole needs no list. */
    const CodeChoice *best = assist->choices;
    if (!asked && assist->choice_count && (int)strlen(best->name) == typed &&
        (assist->choice_count == 1 || best->kind == CHOICE_KEYWORD))
        assist->choice_count = 0;
}

void code_assist_take_choice(CodeEditor *editor)
{
    const Assist *assist = &editor->assist;
    TextBuffer *text = code_text(editor);
    const char *name = assist->choices[assist->chosen].name;
    text_buffer_end_step(text);
    text_buffer_select(text, (int)assist->replaced.start, (int)assist->replaced.end);
    text_command_type(text, (Span){name, strlen(name)});
    editor->assist.choice_count = 0;
    editor->is_typing = false;
}

bool code_assist_key(CodeEditor *editor, const UiEvent *key)
{
    Assist *assist = &editor->assist;
    int count = assist->choice_count;
    if (!count || key->ctrl || key->shift)
        return false;
    if (key->key == KEY_UP || key->key == KEY_DOWN) {
        assist->chosen = (assist->chosen + (key->key == KEY_UP ? count - 1 : 1)) % count;
        assist->has_chosen = true;
    } else if (key->key == KEY_TAB || (key->key == KEY_ENTER && assist->has_chosen)) {
        code_assist_take_choice(editor);
    } else if (key->key == KEY_ESCAPE) {
        assist->choice_count = 0;
    } else {
        return false;
    }
    return true;
}
