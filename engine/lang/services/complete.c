/* The names that could stand at the cursor. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lang/services/lua_docs.h"
#include "lang/services/outline.h"

typedef enum { RANK_NEAR, RANK_AUTHORS, RANK_BUILT_IN, RANK_KEYWORD, RANK_FAR, RANKS } Rank;

typedef struct {
    Span name;
    CodeChoiceKind kind;
    int rank, order;
    int word; /* or 0 */
    const CallDoc *call;
} Candidate;

typedef struct {
    const Outline *outline;
    int typing; /* the word that is being typed, or 0 */
    int before; /* the word before that place */
    Span typed;
    Buffer candidates;
} Completion;

static void offer(Completion *completion, Candidate candidate)
{
    Span typed = completion->typed, start = {candidate.name.at, typed.size};
    if (candidate.name.size < typed.size || candidate.name.size >= sizeof((CodeChoice *)0)->name)
        return;
    for (size_t i = 0; i < typed.size; i++)
        if (tolower((uint8_t)typed.at[i]) != tolower((uint8_t)start.at[i]))
            return;
    if (!outline_same_text(start, typed))
        candidate.rank += RANKS;
    else if (typed.size == candidate.name.size)
        candidate.rank -= RANKS; /* So Enter after a whole word such as `end` changes nothing. */
    candidate.order = (int)(completion->candidates.size / sizeof candidate);
    buffer_append(&completion->candidates, &candidate, sizeof candidate);
}

static void offer_word(Completion *completion, int word, CodeChoiceKind kind, Rank rank)
{
    const Word *name = &completion->outline->words[word];
    if (word != completion->typing)
        offer(completion, (Candidate){name->text, name->parameters ? CHOICE_FUNCTION : kind,
                                      (int)rank, .word = word});
}

/* Offers the rows of one library, or with no library those whose names have no dot. */
static void offer_calls(Completion *completion, const CallDoc *table, Span library, Rank rank)
{
    for (const CallDoc *row = table; row->summary; row++) {
        if (!row->name || !(row->carts & 1 << completion->outline->cart->language.dialect))
            continue;
        const char *dot = strchr(row->name, '.'), *name = dot ? dot + 1 : row->name;
        if (outline_same_text(library, (Span){row->name, dot ? (size_t)(dot - row->name) : 0}))
            offer(completion,
                  (Candidate){{name, strlen(name)}, CHOICE_BUILT_IN, (int)rank, .call = row});
    }
}

static bool is_in_method(const Word *words, int word)
{
    for (int block = words[word].opener; block; block = words[block].previous) {
        const Word *name = &words[block + 1];
        if (words[block].token != T_FUNCTION)
            continue;
        while (name->token == T_NAME && name[1].token == T_DOT)
            name += 2;
        if (name->token == T_NAME && name[1].token == T_COLON)
            return true;
    }
    return false;
}

static void offer_variables(Completion *completion)
{
    const Outline *outline = completion->outline;
    const Word *before = &outline->words[completion->before];
    LocalWalk walk = {before->locals_after, 0};
    for (int local; (local = outline_next_local(outline, &walk));)
        offer_word(completion, local, CHOICE_LOCAL, RANK_NEAR);
    if (is_in_method(outline->words, completion->before))
        offer(completion, (Candidate){.name = {"self", 4}, CHOICE_LOCAL, RANK_NEAR});
    for (int i = 1; i < outline->count; i++) {
        const Word *word = &outline->words[i];
        if (word->role == ROLE_VARIABLE && word->is_set && !outline_is_local(outline, word))
            offer_word(completion, i, CHOICE_GLOBAL, RANK_AUTHORS);
    }
    offer_calls(completion, outline->cart->language.calls, (Span){0}, RANK_BUILT_IN);
    offer_calls(completion, lua_library_docs, (Span){0}, RANK_BUILT_IN);
    for (TokenKind keyword = T_AND; keyword <= T_WHILE; keyword++) {
        Span name = {token_spelling(keyword), strlen(token_spelling(keyword))};
        offer(completion, (Candidate){.name = name, CHOICE_KEYWORD, RANK_KEYWORD});
    }
}

/* Types are not known, so a name that is never given a table may have any field of the cart. */
static void offer_fields(Completion *completion, bool are_methods)
{
    const Outline *outline = completion->outline;
    const Word *words = outline->words;
    int table = words[completion->before - 1].token == T_NAME ? completion->before - 1 : 0;
    Span name = outline_table_name(outline, table);
    bool is_known =
        table && outline_built_in(outline, table) && !outline_definition(outline, table);
    if (is_known)
        offer_calls(completion, lua_library_docs, name, RANK_NEAR);
    for (int i = 1; table && i < outline->count; i++) {
        const Word *word = &words[i];
        is_known |= word->has_table && outline_same_text(word->text, name);
        if (word->role == ROLE_FIELD && (word->is_set || word[-1].line == word->line) &&
            (!are_methods || word->parameters) &&
            outline_same_text(outline_table_name(outline, word->owner), name))
            offer_word(completion, i, CHOICE_FIELD, RANK_NEAR);
    }
    if (is_known && completion->candidates.size)
        return;
    for (int i = 1; i < outline->count; i++)
        if (words[i].role == ROLE_FIELD && words[i].is_set && (!are_methods || words[i].parameters))
            offer_word(completion, i, CHOICE_FIELD, RANK_AUTHORS);
    if (are_methods)
        offer_calls(completion, lua_library_docs, (Span){"string", strlen("string")}, RANK_FAR);
}

/* After `function`, the only names worth offering are those that the console calls. */
static void offer_callbacks(Completion *completion)
{
    const CallDoc *row = completion->outline->cart->language.calls + 1;
    for (; row->name; row++)
        offer(completion,
              (Candidate){{row->name, strlen(row->name)}, CHOICE_BUILT_IN, .call = row});
}

static int compare_names(const Candidate *a, const Candidate *b)
{
    int order =
        memcmp(a->name.at, b->name.at, a->name.size < b->name.size ? a->name.size : b->name.size);
    return order ? order : (int)a->name.size - (int)b->name.size;
}

static int by_name(const void *first, const void *second)
{
    const Candidate *a = first, *b = second;
    int order = compare_names(a, b);
    return order ? order : a->rank != b->rank ? a->rank - b->rank : a->order - b->order;
}

static int by_rank(const void *first, const void *second)
{
    const Candidate *a = first, *b = second;
    return a->rank != b->rank ? a->rank - b->rank : compare_names(a, b);
}

/* Leaves the best candidate of each name, in order of merit, and returns how many there are. */
static int sort_candidates(Candidate *all, size_t count)
{
    size_t kept = 0;
    qsort(all, count, sizeof *all, by_name);
    for (size_t i = 0; i < count; i++) {
        Candidate *last = kept ? &all[kept - 1] : NULL;
        if (!last || compare_names(last, &all[i]) != 0)
            all[kept++] = all[i];
        else if (last->kind != CHOICE_LOCAL && last->kind != CHOICE_FUNCTION &&
                 all[i].kind == CHOICE_FUNCTION && all[i].rank == last->rank)
            *last = all[i];
    }
    qsort(all, kept, sizeof *all, by_rank);
    return (int)kept;
}

static CodeChoice choice_of(const Outline *outline, const Candidate *candidate)
{
    CodeChoice choice = {candidate->kind, .summary = ""};
    Buffer detail = {0};
    memcpy(choice.name, candidate->name.at, candidate->name.size);
    if (candidate->kind == CHOICE_FUNCTION)
        outline_signature(outline, candidate->word, &detail);
    if (candidate->call && candidate->call->parameters)
        call_signature(candidate->call, &detail);
    if (candidate->call)
        choice.summary = candidate->call->summary;
    if (candidate->kind == CHOICE_KEYWORD)
        choice.summary = language_topic_for(choice.name)->summary;
    outline_copy_text(choice.detail, sizeof choice.detail, &detail);
    buffer_free(&detail);
    return choice;
}

static void gather(Completion *completion, CodeRange *replaced)
{
    const Outline *outline = completion->outline;
    const Word *last = &outline->words[outline->at];
    CodeRange range = outline_range(outline, outline->at);
    bool touches = last->token != T_EOF && range.end >= outline->cursor.offset;
    if (outline->in_prose || (touches && last->token == T_NUMBER))
        return;
    completion->before = outline->at;
    if (touches && (last->token == T_NAME || (last->token >= T_AND && last->token <= T_WHILE))) {
        completion->typing = completion->before--;
        completion->typed = (Span){last->text.at, outline->cursor.offset - range.start};
        *replaced = range;
    }
    TokenKind before = outline->words[completion->before].token;
    if (before == T_DOT || before == T_COLON)
        offer_fields(completion, before == T_COLON);
    else if (before == T_FUNCTION)
        offer_callbacks(completion);
    else if (before == T_LOCAL)
        offer(completion, (Candidate){.name = {"function", strlen("function")}, CHOICE_KEYWORD});
    else if (before != T_FOR && before != T_GOTO &&
             outline->words[completion->typing].role != ROLE_LOCAL)
        offer_variables(completion);
}

int code_complete(const CodeCart *cart, CodeCursor cursor, CodeRange *replaced, CodeChoice *choices,
                  int most)
{
    Outline outline;
    Completion completion = {.outline = &outline};
    *replaced = (CodeRange){cursor.file, cursor.offset, cursor.offset};
    if (outline_read(&outline, cart, cursor))
        gather(&completion, replaced);
    Candidate *all = (Candidate *)completion.candidates.data;
    size_t offered = completion.candidates.size / sizeof *all;
    int count = all ? min_int(sort_candidates(all, offered), most) : 0;
    for (int i = 0; i < count; i++)
        choices[i] = choice_of(&outline, &all[i]);
    buffer_free(&completion.candidates);
    outline_free(&outline);
    return count;
}
