#include "play.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/message.h"
#include "machine/machine.h"

const Buffer *play_find_file(const Play *play, const char *path)
{
    for (int i = 0; i < PLAY_FILES; i++)
        if (play->files[i].path[0] && strcmp(play->files[i].path, path) == 0)
            return &play->files[i].bytes;
    return NULL;
}

static Buffer *open_file(Play *play, const char *path)
{
    PlayFile *file = play->files;
    while (file->path[0] && strcmp(file->path, path) != 0)
        assert_true(++file < play->files + PLAY_FILES);
    snprintf(file->path, sizeof file->path, "%s", path);
    return &file->bytes;
}

void play_file(Play *play, const char *path, const char *text)
{
    Buffer *bytes = open_file(play, path);
    buffer_truncate(bytes, 0);
    buffer_puts(bytes, text);
}

static bool is_folder(const Play *play, const char *path)
{
    size_t size = strlen(path);
    for (int i = 0; i < PLAY_FILES; i++)
        if (strncmp(play->files[i].path, path, size) == 0 && play->files[i].path[size] == '/')
            return true;
    return false;
}

static KabeRead read_file(void *user, KabeFileUse use, const char *path, KabeFile *file)
{
    char name[600];
    snprintf(name, sizeof name, "%s%s", use == KABE_FILE_DATA ? "data:" : "", path);
    const Buffer *bytes = play_find_file(user, name);
    if (!bytes)
        return is_folder(user, name) ? KABE_READ_FOLDER : KABE_READ_MISSING;
    Buffer copy = {0};
    buffer_append(&copy, bytes->data, bytes->size);
    file->bytes = copy.data;
    file->size = copy.size;
    return KABE_READ_OK;
}

static const char *write_file(void *user, const char *path, const void *bytes, size_t size,
                              bool append)
{
    char name[600];
    snprintf(name, sizeof name, "data:%s", path);
    Buffer *file = open_file(user, name);
    if (!append)
        buffer_truncate(file, 0);
    buffer_append(file, bytes, size);
    return NULL;
}

static void keep_line(void *user, const char *text, size_t size)
{
    Play *play = user;
    buffer_append(&play->printed, text, size);
    buffer_put(&play->printed, '\n');
}

static void keep_notice(void *user, const KabeMessage *message)
{
    message_format(message, &((Play *)user)->notices);
}

static void keep_command(void *user, const char *name, const char *argument)
{
    buffer_printf(&((Play *)user)->commands, "%s %s\n", name, argument);
}

Play *play_create_with(KabeHost changes, const KabeOptions *options)
{
    Play *play = calloc(1, sizeof *play);
    assert_non_null(play);
    play->seed = 1;
    play->host = (KabeHost){.user = play,
                            .read = read_file,
                            .write = changes.write ? changes.write : write_file,
                            .print = keep_line,
                            .notice = keep_notice,
                            .command = keep_command,
                            .overdue = changes.overdue};
    play->kabe = kabe_create_with(&play->host, options);
    assert_non_null(play->kabe);
    return play;
}

Play *play_create(void)
{
    return play_create_with((KabeHost){0}, NULL);
}

void play_destroy(Play *play)
{
    kabe_destroy(play->kabe);
    for (int i = 0; i < PLAY_FILES; i++)
        buffer_free(&play->files[i].bytes);
    buffer_free(&play->printed);
    buffer_free(&play->notices);
    buffer_free(&play->error);
    buffer_free(&play->commands);
    free(play);
}

static bool note_status(Play *play, KabeStatus status)
{
    play->status = status;
    buffer_truncate(&play->error, 0);
    if (status == KABE_FAILED)
        message_format(kabe_error(play->kabe), &play->error);
    return status != KABE_FAILED;
}

bool play_load(Play *play, const char *path)
{
    return note_status(play, kabe_load(play->kabe, path, play->seed) ? KABE_RUNNING : KABE_FAILED);
}

bool play_load_code(Play *play, Dialect dialect, const char *code)
{
    bool pico8 = dialect == DIALECT_PICO8;
    const char *path = pico8 ? "test.p8" : "test.lua";
    play_file(play, path, pico8 ? "pico-8 cartridge\nversion 42\n__lua__\n" : "");
    buffer_puts(open_file(play, path), code);
    return play_load(play, path);
}

bool play_frames(Play *play, int frames)
{
    while (frames-- > 0)
        note_status(play, kabe_step(play->kabe, &play->input));
    return play->status != KABE_FAILED;
}

Play *play_code(Dialect dialect, const char *code)
{
    Play *play = play_create();
    if (play_load_code(play, dialect, code))
        play_frames(play, 1);
    return play;
}

void assert_prints(Dialect dialect, const char *code, const char *printed)
{
    Play *play = play_code(dialect, code);
    assert_string_equal(buffer_text(&play->error), "");
    assert_string_equal(buffer_text(&play->printed), printed);
    play_destroy(play);
}

void assert_fails(Dialect dialect, const char *code, const char *part)
{
    Play *play = play_code(dialect, code);
    if (play->status != KABE_FAILED)
        fail_msg("this did not fail:\n%s", code);
    assert_contains(buffer_text(&play->error), part);
    play_destroy(play);
}

int play_pixel(const Play *play, int x, int y)
{
    return kabe_debug_memory(play->kabe)[MEM_SCREEN + y * 64 + x / 2] >> x % 2 * 4 & 15;
}

Buffer read_project_file(const char *path)
{
    char full[1024], block[4096];
    snprintf(full, sizeof full, "%s/%s", path[0] == '/' ? "" : KABE_SOURCE_DIR, path);
    FILE *file = fopen(full, "rb");
    if (!file)
        fail_msg("cannot read %s", full);
    Buffer bytes = {0};
    for (size_t size; (size = fread(block, 1, sizeof block, file)) > 0;)
        buffer_append(&bytes, block, size);
    fclose(file);
    return bytes;
}
