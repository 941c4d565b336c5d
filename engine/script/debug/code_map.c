#include "script/debug/code_map.h"

#include <stdlib.h>
#include <string.h>

#include "base/paths.h"
#include "lang/diagnose/tree_search.h"

/* Making a map */

typedef struct {
    CodeMap *map;
    const Tree *tree;
    int function; /* the first line of the one that is being walked */
} Mapper;

static int line_at(const CodeMap *map, uint32_t offset)
{
    int low = 1, high = map->line_count;
    while (low < high) {
        int middle = (low + high + 1) / 2;
        if (map->lines[middle].offset <= offset)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

static bool split_lines(CodeMap *map)
{
    const char *text = buffer_text(&map->source.text);
    size_t size = map->source.text.size;
    map->line_count = 1;
    for (size_t at = 0; at < size; at++)
        map->line_count += text[at] == '\n';
    map->lines = calloc((size_t)map->line_count + 1, sizeof *map->lines);
    if (!map->lines)
        return false;
    SourceWalk walk = {0};
    for (int line = 1, at = 0; line <= map->line_count; line++) {
        map->lines[line].offset = (uint32_t)at;
        map->lines[line].place = source_walk_to(&map->source, &walk, (size_t)at);
        const char *end = memchr(text + at, '\n', size - (size_t)at);
        at = end ? (int)(end - text) + 1 : at;
    }
    map->lines[0].place = map->lines[1].place;
    return true;
}

static void mark_statement(Mapper *mapper, uint32_t start, uint32_t end)
{
    MapLine *lines = mapper->map->lines;
    int first = line_at(mapper->map, start), last = line_at(mapper->map, end - 1);
    if (first == mapper->function)
        lines[first].has_inner = true;
    for (int line = first + (first == mapper->function); line <= last; line++)
        lines[line].statement = first;
}

/* Several functions that start on one line share its entry. */
static void add_name(Mapper *mapper, const Node *function, const char *name)
{
    Buffer *names = &mapper->map->names;
    MapLine *line = &mapper->map->lines[line_at(mapper->map, function->start)];
    if (line->is_header)
        buffer_truncate(names, names->size - 1);
    else
        line->name = (int)names->size;
    buffer_printf(names, "%s%s", line->is_header ? "/" : "", name);
    buffer_put(names, 0);
    line->is_header = true;
}

static void name_functions(Mapper *mapper, const Node *node)
{
    const Tree *tree = mapper->tree;
    if (node->kind == N_PAIR && !node->pair_key && node->value->kind == N_FUNCTION)
        add_name(mapper, node->value, phrase_of_name(node->name->text, tree->dialect).text);
    if (node->kind != N_ASSIGN && node->kind != N_LOCAL && node->kind != N_LOCAL_FUNCTION)
        return;
    const Node *target = node->targets;
    for (const Node *value = node->values; value && target; value = value->next) {
        if (value->kind == N_FUNCTION)
            add_name(mapper, value, node_text(tree, target).text);
        target = target->next;
    }
}

static uint32_t end_of_list(const Node *list)
{
    while (list->next)
        list = list->next;
    return list->end;
}

static void map_node(Node *node, void *user);

static void map_function(Mapper *outer, Node *function)
{
    CodeMap *map = outer->map;
    Mapper inner = {map, outer->tree, line_at(map, function->start)};
    int last = line_at(map, function->end - 1);
    for (int line = inner.function; line <= last; line++) {
        map->lines[line].function = inner.function;
        if (line > inner.function && line < last)
            map->lines[line].statement = 0;
    }
    map_node(function->body, &inner);
}

/* What Lua compiles to no instruction is no place to stop. */
static void map_statement(Mapper *mapper, const Node *node)
{
    MapLine *first = &mapper->map->lines[line_at(mapper->map, node->start)];
    first->has_loop |= node->kind >= N_WHILE && node->kind <= N_FOR_IN;
    switch (node->kind) {
    case N_BLOCK:
    case N_LABEL: break;
    case N_IF:
        for (const Node *clause = node->clauses; clause && clause->cond; clause = clause->next)
            mark_statement(mapper, clause->start, clause->cond->end);
        break;
    case N_WHILE:
        if (node->cond->kind != N_TRUE)
            mark_statement(mapper, node->start, node->cond->end);
        break;
    case N_REPEAT: mark_statement(mapper, node->until->start, node->until->end); break;
    case N_FOR:
    case N_FOR_IN: mark_statement(mapper, node->start, end_of_list(node->values)); break;
    default: mark_statement(mapper, node->start, node->end);
    }
}

static void map_node(Node *node, void *user)
{
    Mapper *mapper = user;
    name_functions(mapper, node);
    if (node->kind == N_FUNCTION) {
        map_function(mapper, node);
    } else if (node->kind == N_BLOCK) {
        for (Node *statement = node->statements; statement; statement = statement->next) {
            map_statement(mapper, statement);
            map_node(statement, mapper);
        }
    } else {
        node_each_child(node, map_node, mapper);
    }
}

static void map_compiled_lines(CodeMap *map)
{
    const SourceRange *ranges = (const SourceRange *)map->line_sources.data;
    for (size_t i = 0; i < map->line_sources.size / sizeof *ranges; i++) {
        int line = line_at(map, ranges[i].offset);
        if (i == 0 || ranges[i].size & LANG_AFTER_BLOCK)
            line = -line;
        buffer_append(&map->compiled, &line, sizeof line);
    }
}

static bool fill_map(CodeMap *map, const Chunk *chunk, Dialect dialect)
{
    buffer_append(&map->line_sources, chunk->line_sources.data, chunk->line_sources.size);
    buffer_put(&map->names, 0);
    if (!source_copy(&map->source, &chunk->source) || !split_lines(map))
        return false;
    map_compiled_lines(map);
    Tree tree;
    KabeMessage unused;
    bool parsed = tree_parse(&tree, &map->source, dialect, &unused);
    if (parsed)
        map_node(tree.main->body, &(Mapper){map, &tree, 0});
    tree_free(&tree);
    return parsed && !map->line_sources.failed && !map->names.failed && !map->compiled.failed;
}

static void free_map(CodeMap *map)
{
    source_free(&map->source);
    buffer_free(&map->line_sources);
    buffer_free(&map->names);
    buffer_free(&map->compiled);
    free(map->lines);
    free(map);
}

static bool is_same_bytes(const Buffer *a, const Buffer *b)
{
    return a->size == b->size && memcmp(buffer_text(a), buffer_text(b), a->size) == 0;
}

static bool is_map_of(const CodeMap *map, const Chunk *chunk)
{
    return is_same_bytes(&map->source.origins, &chunk->source.origins) &&
           is_same_bytes(&map->source.text, &chunk->source.text) &&
           is_same_bytes(&map->line_sources, &chunk->line_sources);
}

CodeMap *code_map_of(CodeMap **maps, const Chunk *chunk, Dialect dialect)
{
    CodeMap *map = *maps;
    while (map && map->chunk != chunk)
        map = map->next;
    if (map || strcmp(source_place(&chunk->source, 0).file, PROMPT_FILE) == 0)
        return map;
    for (map = *maps; map && !is_map_of(map, chunk);)
        map = map->next;
    if (!map) {
        map = calloc(1, sizeof *map);
        if (!map)
            return NULL;
        if (!fill_map(map, chunk, dialect)) {
            free_map(map);
            return NULL;
        }
        map->next = *maps;
        *maps = map;
    }
    map->chunk = chunk;
    return map;
}

void code_maps_unmatch(CodeMap *maps)
{
    for (; maps; maps = maps->next)
        maps->chunk = NULL;
}

void code_maps_free(CodeMap **maps)
{
    while (*maps) {
        CodeMap *map = *maps;
        *maps = map->next;
        free_map(map);
    }
}

/* Reading a map */

static int line_behind(const CodeMap *map, int compiled_line)
{
    int count = (int)(map->compiled.size / sizeof(int));
    if (count == 0)
        return min_int(compiled_line, map->line_count);
    return ((const int *)map->compiled.data)[clamp_int(compiled_line, 1, count) - 1];
}

CodeSpot code_map_spot(CodeMap **maps, const Script *script, const lua_Debug *call)
{
    const Chunk *chunk = site_of_call(script, call).chunk;
    CodeMap *map = chunk ? code_map_of(maps, chunk, script->context.dialect) : NULL;
    if (!map)
        return (CodeSpot){0};
    int line = line_behind(map, call->currentline), function = line_behind(map, call->linedefined);
    /* After the last block of a .p8 cart comes the compiler's own way to find the callbacks. */
    if (function < 0 && call->linedefined > 1)
        return (CodeSpot){0};
    return (CodeSpot){map, abs(line), max_int(function, 0), call->currentline, line < 0};
}

int code_map_statement(CodeSpot spot)
{
    const MapLine *lines = spot.map->lines;
    int first = spot.line == spot.function ? spot.line : lines[spot.line].statement;
    /* A function's first and last lines are also part of the statement that defines it. */
    bool is_own = first > spot.function || (first == spot.function && lines[first].has_inner);
    return is_own && !spot.is_after_block ? first : 0;
}

const char *code_map_function_name(const CodeMap *map, int line)
{
    if (line == 0)
        return "(top level)";
    return map->lines[line].is_header ? map->names.data + map->lines[line].name : "(unnamed)";
}

static bool is_same_file(const char *path, const char *cart, const char *file)
{
    char tidy[PATH_SIZE], beside[PATH_SIZE], wanted[PATH_SIZE];
    if (!path_tidy(tidy, path))
        return false;
    return (path_tidy(wanted, file) && strcmp(tidy, wanted) == 0) ||
           (path_beside(beside, cart, file) && path_tidy(wanted, beside) &&
            strcmp(tidy, wanted) == 0);
}

int code_map_find(const CodeMap *map, const char *cart, const char *file, int line)
{
    for (int at = 1; at <= map->line_count; at++) {
        Place place = map->lines[at].place;
        if (place.line == line && is_same_file(place.file, cart, file))
            return at;
    }
    return 0;
}

int code_map_stopping_line(const CodeMap *map, int line)
{
    const char *file = map->lines[line].place.file;
    for (; line <= map->line_count && strcmp(map->lines[line].place.file, file) == 0; line++) {
        const MapLine *here = &map->lines[line];
        if (here->has_inner)
            return line;
        /* On a function's first or last line, the author means its calls. */
        if (here->statement && !here->is_header && here->statement > here->function)
            return here->statement;
        if (here->statement == line && !here->is_header)
            return line;
    }
    return 0;
}

Span code_map_text(const CodeMap *map, int line)
{
    const char *text = buffer_text(&map->source.text) + map->lines[line].offset;
    return (Span){text, strcspn(text, "\n")};
}
