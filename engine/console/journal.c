#include "console/journal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In `answers`, each is followed by its bytes. */
typedef struct {
    KabeRead result;
    size_t size;
} JournalAnswer;

/* Counts a call, and returns whether the host is to get it. */
static bool is_new(Journal *journal)
{
    return !journal->is_muted && ++journal->calls > journal->calls_known;
}

static void note_answer(Journal *journal, KabeRead result, const void *bytes, size_t size)
{
    buffer_append(&journal->answers, &(JournalAnswer){result, size}, sizeof(JournalAnswer));
    buffer_append(&journal->answers, bytes, size);
    journal->answered = journal->answers.size;
}

/* Returns the answer's bytes, or NULL if there is none. */
static const char *take_answer(Journal *journal, JournalAnswer *answer)
{
    if (journal->is_muted || journal->answers.failed || journal->answered >= journal->answers.size)
        return NULL;
    const char *at = journal->answers.data + journal->answered;
    memcpy(answer, at, sizeof *answer);
    journal->answered += sizeof *answer + answer->size;
    return at + sizeof *answer;
}

static KabeRead read_again(JournalAnswer answer, const char *bytes, KabeFile *file)
{
    Buffer copy = {0};
    if (answer.result == KABE_READ_OK)
        buffer_append(&copy, bytes, answer.size);
    *file = (KabeFile){.bytes = copy.data, .size = copy.size};
    if (answer.result == KABE_READ_FAILED)
        snprintf(file->why, sizeof file->why, "%.*s", (int)answer.size, bytes);
    return copy.failed ? KABE_READ_FAILED : answer.result;
}

static KabeRead on_read(void *user, KabeFileUse use, const char *path, KabeFile *file)
{
    Journal *journal = user;
    JournalAnswer answer;
    bool is_noted = is_new(journal);
    const char *bytes = is_noted ? NULL : take_answer(journal, &answer);
    if (bytes)
        return read_again(answer, bytes, file);
    KabeRead result = journal->real.read(journal->real.user, use, path, file);
    if (is_noted && result == KABE_READ_OK)
        note_answer(journal, result, file->bytes, file->size);
    else if (is_noted)
        note_answer(journal, result, file->why, result == KABE_READ_FAILED ? strlen(file->why) : 0);
    return result;
}

static const char *on_write(void *user, const char *path, const void *bytes, size_t size,
                            bool append)
{
    Journal *journal = user;
    if (!is_new(journal)) {
        JournalAnswer answer;
        const char *why = take_answer(journal, &answer);
        return why && answer.result == KABE_READ_FAILED && answer.size > 0 ? why : NULL;
    }
    const char *why = journal->real.write(journal->real.user, path, bytes, size, append);
    note_answer(journal, why ? KABE_READ_FAILED : KABE_READ_OK, why, why ? strlen(why) + 1 : 0);
    return why;
}

static void on_print(void *user, const char *text, size_t size)
{
    Journal *journal = user;
    if (is_new(journal))
        journal->real.print(journal->real.user, text, size);
}

static void on_notice(void *user, const KabeMessage *message)
{
    Journal *journal = user;
    if (is_new(journal))
        journal->real.notice(journal->real.user, message);
}

static void on_command(void *user, const char *name, const char *argument)
{
    Journal *journal = user;
    if (is_new(journal))
        journal->real.command(journal->real.user, name, argument);
}

static const char *on_overdue(void *user)
{
    const Journal *journal = user;
    return journal->real.overdue(journal->real.user);
}

void journal_open(Journal *journal, KabeHost *host)
{
    journal->real = *host;
    journal->calls = journal->answered = 0;
    journal->is_muted = false;
    *host = (KabeHost){journal,
                       host->read ? on_read : NULL,
                       host->write ? on_write : NULL,
                       host->print ? on_print : NULL,
                       host->notice ? on_notice : NULL,
                       host->command ? on_command : NULL,
                       host->overdue ? on_overdue : NULL};
}

void journal_close(Journal *journal, KabeHost *host)
{
    if (host->user == journal)
        *host = journal->real;
}

void journal_cut(Journal *journal)
{
    journal->calls_known = journal->calls;
    buffer_truncate(&journal->answers, journal->answered);
}

void journal_clear(Journal *journal)
{
    buffer_free(&journal->answers);
    journal->calls_known = 0;
}
