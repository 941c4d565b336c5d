#include "lang/diagnose/survey.h"

#include <string.h>

#include "base/hash.h"

enum { SHORT_CART = 1500 };

typedef enum { USE_OTHER, USE_DRAWN, USE_TESTED } Use;

typedef struct {
    NodeSite spot;
    Use use;
    Write *writing; /* the assignment whose value this is part of */
} SurveyWalk;

static Slot key_of(const Node *node)
{
    if (node->kind == N_NAME)
        return (Slot){node_last_name(node),
                      .local = node->variable->is_global ? NULL : node->variable};
    return (Slot){node->name->text, .is_field = true};
}

static Slot **place_of(const Survey *survey, const char *name, const Variable *local, bool is_field)
{
    size_t hash = hash_fnv32(name, strlen(name)) + (local ? local->first_use : 0);
    Slot **place = &survey->buckets[hash % survey->bucket_count];
    while (*place && ((*place)->local != local || (*place)->is_field != is_field ||
                      strcmp((*place)->name, name) != 0))
        place = &(*place)->next_in_bucket;
    return place;
}

static Slot **place_of_node(const Survey *survey, const Node *node)
{
    if (node->kind != N_NAME)
        return place_of(survey, node->name->text, NULL, true);
    const Variable *variable = node->variable;
    return place_of(survey, variable->name->text, variable->is_global ? NULL : variable, false);
}

Slot *survey_slot(const Survey *survey, const Node *node)
{
    return node && node_last_name(node) ? *place_of_node(survey, node) : NULL;
}

Slot *survey_global(const Survey *survey, const char *name)
{
    return *place_of(survey, name, NULL, false);
}

bool survey_uses(const Survey *survey, const char *names)
{
    for (size_t size; (size = strcspn(++names, " ")) > 0; names += size) {
        char name[WORD_SIZE] = "";
        const Slot *slot = survey_global(survey, memcpy(name, names, size));
        if (slot && slot->reads > 0)
            return true;
    }
    return false;
}

const Slot *survey_built_in(const Survey *survey, const Node *call)
{
    const Slot *slot = call && call->kind == N_CALL ? survey_slot(survey, call->callee) : NULL;
    return slot && slot->call && !slot->writes && !call->callee->in_local_env ? slot : NULL;
}

bool survey_calls(const Survey *survey, const Node *call, const char *names)
{
    const Slot *slot = survey_built_in(survey, call);
    return slot && spelling_is_among(slot->name, names);
}

const Write *survey_only_write(const Survey *survey, const Slot *slot)
{
    if (!slot || slot->write_count != 1)
        return NULL;
    bool is_known = slot->is_field ? survey->fields_are_known : survey->globals_are_known;
    return slot->local || is_known ? slot->writes : NULL;
}

bool node_is_like(const Tree *tree, const Node *a, const Node *b)
{
    const char *text = tree->source->text.data;
    for (uint32_t i = a->start, j = b->start;; i++, j++) {
        while (i < a->end && text[i] == ' ' && text[i - 1] != '"')
            i++;
        while (j < b->end && text[j] == ' ' && text[j - 1] != '"')
            j++;
        if (i == a->end || j == b->end || text[i] != text[j])
            return i == a->end && j == b->end;
    }
}

bool node_leaves(const Node *node, void *user)
{
    (void)user;
    return node->kind == N_RETURN || node->kind == N_GOTO || node->kind == N_BREAK;
}

/* Returns NULL when memory runs out. */
static Slot *add_slot(Survey *survey, const Tree *tree, const Node *node)
{
    Slot **place = place_of_node(survey, node), *slot = *place;
    if (slot)
        return slot;
    if (!(slot = *place = arena_take(&survey->arena, sizeof *slot))) {
        survey->failed = true;
        return NULL;
    }
    *slot = key_of(node);
    if (!slot->local && !slot->is_field)
        slot->call = call_find(survey->request->calls, (Span){slot->name, strlen(slot->name)},
                               tree->dialect);
    slot->draws =
        slot->call && spelling_is_among(slot->name, " pset line rect rectfill rrect "
                                                    "rrectfill circ circfill oval ovalfill "
                                                    "spr sspr map mapdraw tline print ");
    slot->next = survey->slots;
    return survey->slots = slot;
}

static Write *note_write(Survey *survey, NodeSite spot, const Node *value)
{
    Slot *slot = add_slot(survey, spot.tree, spot.node);
    Write *write = slot ? arena_take(&survey->arena, sizeof *write) : NULL;
    survey->failed |= !write;
    if (!write)
        return NULL;
    *write = (Write){spot, value, spot.parent->kind == N_COMPOUND, NULL};
    *(slot->writes ? &slot->last_write->next : &slot->writes) = write;
    slot->last_write = write;
    slot->write_count++;
    slot->is_set_at_start |= spot.phase <= PHASE_INIT && !spot.is_conditional && !write->is_step;
    return write;
}

static void note_read(Survey *survey, const SurveyWalk *walk)
{
    const NodeSite *spot = &walk->spot;
    Slot *slot = add_slot(survey, spot->tree, spot->node);
    if (!slot)
        return;
    if (walk->writing && node_is_like(spot->tree, walk->writing->spot.node, spot->node) &&
        survey_slot(survey, walk->writing->spot.node) == slot) {
        walk->writing->is_step = true;
        return;
    }
    slot->reads++;
    slot->feeds += walk->use == USE_OTHER;
    slot->handed_on += !(spot->parent->kind == N_INDEX && spot->parent->object == spot->node) &&
                       !(spot->parent->kind == N_UNARY && spot->parent->op == T_HASH);
    slot->read = *spot;
    if (walk->use == USE_DRAWN && !slot->drawn.node)
        slot->drawn = *spot;
}

static bool is_counted(const Survey *survey, const Node *key)
{
    const Slot *slot = key->kind == N_NAME ? survey_slot(survey, key) : NULL;
    if (slot)
        return slot->writes && slot->writes->spot.parent->kind == N_FOR;
    return key->kind == N_NUMBER || key->kind == N_UNARY ||
           (key->kind == N_BINARY && key->op >= T_PLUS);
}

/* A key that is not plainly a number could be the name of any field. */
static void note_key(Survey *survey, const Tree *tree, const Node *key)
{
    survey->fields_are_known &= is_counted(survey, key);
    survey->stores_item_0 |= key->kind == N_NUMBER && tree->source->text.data[key->start] == '0';
}

static void walk_node(Survey *survey, SurveyWalk walk, const Node *node);

static void walk_list(Survey *survey, SurveyWalk walk, const Node *list)
{
    for (; list; list = list->next)
        walk_node(survey, walk, list);
}

static Write *walk_target(Survey *survey, SurveyWalk walk, const Node *target, const Node *value)
{
    NodeSite spot = walk.spot;
    spot.parent = spot.node;
    spot.node = target;
    if (target->kind != N_NAME)
        walk_node(survey, walk, target->object);
    if (target->kind != N_INDEX)
        return note_write(survey, spot, value);
    walk_node(survey, walk, target->key);
    note_key(survey, spot.tree, target->key);
    Slot *list = survey_slot(survey, target->object);
    if (list)
        list->has_items = true;
    return NULL;
}

static void walk_assignment(Survey *survey, SurveyWalk walk, const Node *node)
{
    const Node *value = node->values;
    for (const Node *target = node->targets; target; target = target->next) {
        SurveyWalk inside = walk;
        inside.writing = walk_target(survey, walk, target, node->kind == N_COMPOUND ? node : value);
        if (value)
            walk_node(survey, inside, value);
        value = value ? value->next : NULL;
    }
    walk_list(survey, walk, value);
}

static Phase phase_of(const Node *definition)
{
    bool has_name = definition->kind == N_ASSIGN && definition->targets->kind == N_NAME;
    const char *name = has_name ? node_last_name(definition->targets) : "";
    if (spelling_is_among(name, " _update _update60 "))
        return PHASE_UPDATE;
    return !strcmp(name, "_init") ? PHASE_INIT : !strcmp(name, "_draw") ? PHASE_DRAW : PHASE_OTHER;
}

static void walk_function(Survey *survey, SurveyWalk walk, const Node *node)
{
    Phase phase = walk.spot.phase == PHASE_TOP ? phase_of(walk.spot.parent) : PHASE_OTHER;
    walk = (SurveyWalk){{walk.spot.tree, node, .function = node, .phase = phase}, USE_OTHER, NULL};
    for (const Node *parameter = node->parameters; parameter; parameter = parameter->next)
        walk_target(survey, walk, parameter, NULL);
    walk_node(survey, walk, node->body);
}

static bool reads_button(const Node *node, void *user)
{
    (void)user;
    return node->kind == N_NAME && (node_is_named(node, "btn") || node_is_named(node, "btnp"));
}

static void walk_clause(Survey *survey, SurveyWalk walk, const Node *node)
{
    SurveyWalk test = walk;
    test.use = USE_TESTED;
    walk_list(survey, test, node->cond);
    walk.spot.is_conditional = true;
    walk.spot.in_loop |= node->kind == N_WHILE;
    walk.spot.under_button |=
        node->cond && survey->is_short && tree_find(node->cond, reads_button, NULL);
    walk_node(survey, walk, node->body);
}

static void walk_for(Survey *survey, SurveyWalk walk, const Node *node)
{
    walk_list(survey, walk, node->values);
    walk.spot.is_conditional = walk.spot.in_loop = true;
    for (const Node *target = node->targets; target; target = target->next)
        walk_target(survey, walk, target, NULL);
    walk_node(survey, walk, node->body);
}

static void walk_call(Survey *survey, SurveyWalk walk, const Node *node)
{
    walk.writing = NULL;
    if (node->kind == N_METHOD)
        note_read(survey, &walk);
    walk_node(survey, walk, node->callee);
    const Slot *called = node->kind == N_CALL ? survey_slot(survey, node->callee) : NULL;
    if (!called || !called->call || !called->call->results[0] || called->draws)
        walk.use = called && called->draws ? USE_DRAWN : USE_OTHER;
    walk_list(survey, walk, node->arguments);
}

static void walk_pair(Survey *survey, SurveyWalk walk, const Node *node)
{
    if (node->pair_key)
        note_key(survey, walk.spot.tree, node->pair_key);
    else
        note_write(survey, walk.spot, node->value);
    walk.writing = NULL;
    walk_list(survey, walk, node->pair_key);
    walk_node(survey, walk, node->value);
}

/* Codes in a string can clear the screen, or change any memory, when it is printed. */
static void note_string(Survey *survey, const Tree *tree, const Node *node)
{
    for (size_t i = 0; tree->dialect == DIALECT_PICO8 && i < node->string->size; i++)
        survey->is_plain &= node->string->bytes[i] != 6;
}

static void walk_node(Survey *survey, SurveyWalk walk, const Node *node)
{
    walk.spot.parent = walk.spot.node;
    walk.spot.node = node;
    if (node->kind > N_FIELD && node->kind != N_BLOCK && node->kind != N_PAIR)
        buffer_append(&survey->spots, &walk.spot, sizeof walk.spot);
    switch (node->kind) {
    case N_STRING: note_string(survey, walk.spot.tree, node); return;
    case N_LOCAL:
    case N_LOCAL_FUNCTION:
    case N_ASSIGN:
    case N_COMPOUND: walk_assignment(survey, walk, node); return;
    case N_FUNCTION: walk_function(survey, walk, node); return;
    case N_CLAUSE:
    case N_WHILE: walk_clause(survey, walk, node); return;
    case N_FOR:
    case N_FOR_IN: walk_for(survey, walk, node); return;
    case N_CALL:
    case N_METHOD: walk_call(survey, walk, node); return;
    case N_PAIR: walk_pair(survey, walk, node); return;
    case N_NAME:
    case N_FIELD: note_read(survey, &walk); break;
    case N_REPEAT: walk.spot.is_conditional = walk.spot.in_loop = true; break;
    default: break;
    }
    if (node->kind == N_FIELD || node->kind == N_INDEX || node->kind == N_TABLE)
        walk.writing = NULL;
    for (int i = 0; i < CHILD_LISTS; i++)
        walk_list(survey, walk, node->children[i]);
}

bool survey_make(Survey *survey)
{
    const HintRequest *request = survey->request;
    for (int i = 0; i < request->tree_count; i++)
        survey->tokens += request->trees[i]->tokens.size / sizeof(Token);
    survey->is_short = survey->tokens <= SHORT_CART;
    survey->is_plain = survey->fields_are_known = survey->globals_are_known;
    survey->bucket_count = survey->tokens / 4 + 61;
    survey->buckets = arena_take(&survey->arena, survey->bucket_count * sizeof(void *));
    if (!survey->buckets)
        return false;
    for (int i = 0; i < request->tree_count; i++) {
        const Tree *tree = request->trees[i];
        NodeSite main = {tree, tree->main, .function = tree->main, .phase = PHASE_TOP};
        walk_node(survey, (SurveyWalk){.spot = main}, tree->main->body);
    }
    survey->has_metatables = survey_uses(survey, " setmetatable ");
    /* The collision calls set fields of their own. */
    survey->fields_are_known &= !survey_uses(survey, " rawset boxnew boxmove boxpush boxcarry ");
    survey->is_plain &= !survey_uses(survey, " poke poke2 poke4 memcpy memset reload serial ");
    return !survey->failed && !survey->spots.failed;
}

void survey_free(Survey *survey)
{
    arena_free(&survey->arena);
    buffer_free(&survey->spots);
}
