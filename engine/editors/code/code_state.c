#include "editors/code/code_state.h"

#include <string.h>

enum { HELP_TICKS = 4, REVIEW_TICKS = EDITOR_RATE / 2 };

void code_touch(CodeEditor *editor, Scrolling scrolling)
{
    editor->scrolling = max_int(editor->scrolling, scrolling);
    editor->assist.pointed = -1;
    editor->assist.help_due = editor->context->ticks + HELP_TICKS;
}

static void show(CodeEditor *editor, CodeRange range)
{
    editor->file = range.file;
    text_buffer_select(code_text(editor), (int)range.end, (int)range.start);
    text_buffer_end_step(code_text(editor));
    editor->assist.choice_count = 0;
    editor->is_typing = editor->stage->has_keys = false;
    editor->goal_x = -1;
    code_touch(editor, SCROLL_TO_CENTRE);
}

void code_go_to(CodeEditor *editor, CodeRange range)
{
    if (editor->jump_count == MOST_JUMPS)
        memmove(editor->jumps, editor->jumps + 1, --editor->jump_count * sizeof(CodeCursor));
    editor->jumps[editor->jump_count++] = (CodeCursor){editor->file, code_text(editor)->cursor};
    show(editor, range);
}

void code_go_to_line(CodeEditor *editor, int file, int line)
{
    const SourceFile *source = editor->sources->files[file];
    const TextBuffer *text = &source->text;
    line = clamp_int(line - source->first_line, 0, text_buffer_line_count(text) - 1);
    uint32_t at = text_buffer_line_start(text, line) + text_buffer_indent(text, line).size;
    code_go_to(editor, (CodeRange){file, at, at});
}

void code_go_back(CodeEditor *editor)
{
    if (!editor->jump_count)
        return;
    CodeCursor back = editor->jumps[--editor->jump_count];
    show(editor, (CodeRange){back.file, back.offset, back.offset});
}

const Breakpoint *code_breakpoint(const CodeEditor *editor, int line)
{
    const SourceFile *file = code_file(editor);
    return breakpoints_find(&editor->stage->breakpoints, file->path, file->first_line + line);
}

void code_set_breakpoint(CodeEditor *editor, int line, const char *condition)
{
    const SourceFile *file = code_file(editor);
    if (!breakpoints_set(&editor->stage->breakpoints, file->path, file->first_line + line,
                         condition))
        edit_context_say(editor->context, "A cart can have %d breakpoints", MOST_BREAKPOINTS);
}

void code_toggle_breakpoint(CodeEditor *editor, int line)
{
    const SourceFile *file = code_file(editor);
    if (code_breakpoint(editor, line))
        breakpoints_remove(&editor->stage->breakpoints, file->path, file->first_line + line);
    else
        code_set_breakpoint(editor, line, "");
}

static void move_breakpoints(Breakpoints *list, const SourceFile *file, const TextChange *change)
{
    int count = list->count;
    list->count = 0;
    for (int i = 0; i < count; i++) {
        Breakpoint point = list->at[i];
        if (strcmp(point.file, file->path) == 0)
            point.line =
                text_change_move_line(change, point.line - file->first_line) + file->first_line;
        list->revision += point.line != list->at[i].line;
        bool is_gone = point.line != list->at[i].line && point.line < file->first_line;
        if (!is_gone && !breakpoints_find(list, point.file, point.line))
            list->at[list->count++] = point;
    }
}

/* A note on a line that is being changed may no longer be true, so it goes. */
static void move_notes(Assist *assist, int file, const TextBuffer *text, const TextChange *change)
{
    int count = assist->note_count;
    assist->note_count = 0;
    for (int i = 0; i < count; i++) {
        CodeRange *place = &assist->notes[i].place;
        if (place->file == file) {
            place->start = text_change_move(change, (int)place->start);
            place->end = text_change_move(change, (int)place->end);
            int line = text_buffer_line_at(text, (int)place->start);
            if (line >= change->line && line <= change->line + change->lines_added)
                continue;
        }
        assist->notes[assist->note_count++] = assist->notes[i];
    }
}

void code_follow_change(void *user, const TextBuffer *text, const TextChange *change)
{
    CodeEditor *editor = user;
    int index = 0;
    while (&editor->sources->files[index]->text != text)
        index++;
    move_breakpoints(&editor->stage->breakpoints, editor->sources->files[index], change);
    move_notes(&editor->assist, index, text, change);
    for (CodeCursor *jump = editor->jumps; jump < editor->jumps + editor->jump_count; jump++)
        if (jump->file == index)
            jump->offset = text_change_move(change, (int)jump->offset);
    editor->assist.choice_count = 0;
    /* A key that came during a review would wait, so a slow one needs a longer pause. */
    editor->assist.review_due =
        editor->context->ticks + REVIEW_TICKS + 8 * editor->assist.review_ticks;
}
