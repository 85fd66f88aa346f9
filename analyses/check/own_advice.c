#include "analyses/check/own_advice.h"

#include "analyses/structures/structures.h"
#include "machine/program/code_walk.h"
#include "support/text.h"
#include "support/tuning.h"

/* A link that is null or leads to one kind of node, and that a rule can name. */
typedef struct {
    const Shape *holder, *node;
    size_t field;
    uint64_t conflicts; /* A bit for each link that has led to the same object as this one. */
    bool is_used;
} Candidate;

typedef struct {
    STACK(Candidate) links;
    uint64_t inputs;
} Survey;

static bool invariants_recurse(const Program *program, const InputSpace *space) {
    CodeWalk walk = code_walk_new(program, FOLLOW_CALLS);
    FOR_EACH (invariant, space->invariants)
        code_walk_add(&walk, invariant->function->address);
    const Function *function;
    while ((function = code_walk_next(&walk)) &&
           !(function->code && function_is_recursive(program, function)))
        continue;
    code_walk_free(&walk);
    return function;
}

/* Returns false if some link is `own` already. Those of the roots come first. */
static bool list_candidates(const InputSpace *space, Survey *survey) {
    for (int is_pooled = 0; is_pooled < 2; is_pooled++) {
        FOR_EACH (holder, space->shapes) {
            for (size_t f = 0; f < holder->field_count && (holder->pool != NO_POOL) == is_pooled;
                 f++) {
                const Field *link = &holder->fields[f];
                if (link->is_own)
                    return false;
                if (link->target_count != 2 || link->targets[0].kind != TARGET_CONSTANT ||
                    link->targets[0].offset || link->targets[1].kind != TARGET_SHAPE ||
                    link->targets[1].offset)
                    continue;
                const Shape *node = &space->shapes.items[link->targets[1].shape];
                if (node->pool != NO_POOL && node->type->name &&
                    (!holder->type || holder->type->name) && survey->links.count < 64)
                    PUSH(survey->links, (Candidate){.holder = holder, .node = node, .field = f});
            }
        }
    }
    return true;
}

static bool note_sharing(void *context, const Example *input) {
    Survey *survey = context;
    FOR_EACH (target, input->objects) {
        uint64_t leading = 0;
        FOR_EACH (holder, input->objects) {
            FOR_EACH (link, survey->links) {
                if (link->holder != holder->shape || holder->values[link->field] != target->address)
                    continue;
                link->is_used = true;
                link->conflicts |= leading;
                leading |= 1ULL << (link - survey->links.items);
            }
        }
    }
    return ++survey->inputs < tuning.surveyed_inputs;
}

/* Takes each link that shares no object with those taken. NULL unless they hold a tree from a root.
 */
static char *own_line(const InputSpace *space, const Survey *survey) {
    TextBuffer text;
    FILE *line = text_open(&text);
    const Shape *node = NULL;
    uint64_t taken = 0, ruled_out = 0;
    bool has_root = false, has_child = false;
    FOR_EACH (link, survey->links) {
        uint64_t bit = 1ULL << (link - survey->links.items);
        if (!link->is_used || (node && link->node != node) || link->conflicts & (taken | bit) ||
            ruled_out & bit)
            continue;
        fprintf(line, "%s%s.%s", node ? ", " : "",
                link->holder->type ? link->holder->type->name : space->entry->name,
                link->holder->fields[link->field].name);
        node = link->node;
        taken |= bit;
        ruled_out |= link->conflicts;
        has_root |= link->holder->pool == NO_POOL;
        has_child |= link->holder == node;
    }
    fprintf(line, " in own %s | null", node ? node->type->name : "");
    char *whole = text_close(&text);
    if (has_root && has_child)
        return whole;
    free(whole);
    return NULL;
}

void advise_own_links(const Finitization *finitization, const Settings *settings,
                      CheckResult *result, EntryResult *entry) {
    Error error = {0};
    InputSpace *space = finitization_space(finitization, entry->entry, (int)tuning.surveyed_scope,
                                           result->terms, &error);
    Survey survey = {0};
    Findings findings = {0};
    if (space && invariants_recurse(result->program, space) && list_candidates(space, &survey)) {
        list_structures(result->program, space, result->terms,
                        &(StructureOptions){.settings = *settings,
                                            .on_structure = note_sharing,
                                            .context = &survey},
                        &findings);
        char *line = findings.gaps.count || survey.inputs == tuning.surveyed_inputs
                         ? NULL
                         : own_line(space, &survey);
        if (line)
            remarks_add(&entry->notes, entry->entry->location,
                        xformat("every valid input of up to %d nodes is a tree; if all are, this "
                                "line in a .fin file lets the check reach far larger ones: %s",
                                space->scope, line));
        free(line);
    }
    findings_free(&findings);
    STACK_FREE(survey.links);
    input_space_free(space);
    error_free(&error);
}
