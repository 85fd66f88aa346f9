#include "library/lazyheap_api.h"

#include "analyses/structures/solve.h"
#include "analyses/structures/structures.h"
#include "finitizations/finitization.h"
#include "report/analyses/summary.h"
#include "report/heaps/heap.h"

struct lazyheap_program {
    Arena arena;
    Sources sources;
    const char *entry;
    Program *program;
    Finitization *finitization;
};

static Error last_error;

/* Each call reports into an error of its own, since a visitor may make further calls. */
static lazyheap_status conclude(Error error) {
    error_free(&last_error);
    last_error = error;
    if (!error.message)
        return LAZYHEAP_OK;
    return error.is_incomplete ? LAZYHEAP_INCOMPLETE : LAZYHEAP_ERROR;
}

const char *lazyheap_version(void) {
    return LAZYHEAP_VERSION;
}

const char *lazyheap_error(void) {
    return last_error.message ? last_error.message : "";
}

static size_t length_of(const char *const *list) {
    size_t length = 0;
    while (list && list[length])
        length++;
    return length;
}

static const char *keep_text(Arena *arena, const char *text) {
    return text ? arena_adopt(arena, xstrdup(text)) : NULL;
}

static const char *const *keep_list(Arena *arena, const char *const *list) {
    size_t length = length_of(list);
    const char **copy = arena_new(arena, length, sizeof *copy);
    for (size_t i = 0; i < length; i++)
        copy[i] = keep_text(arena, list[i]);
    return copy;
}

lazyheap_status lazyheap_load(const lazyheap_sources *sources, lazyheap_program **program) {
    lazyheap_program *loaded = xcalloc(1, sizeof *loaded);
    Arena *arena = &loaded->arena;
    loaded->entry = keep_text(arena, sources->entry);
    loaded->sources = (Sources){.files = keep_list(arena, sources->files),
                                .file_count = length_of(sources->files),
                                .flags = keep_list(arena, sources->flags),
                                .flag_count = length_of(sources->flags)};
    FinitizationOptions rules = {.fin_path = keep_text(arena, sources->fin),
                                 .invariants = keep_list(arena, sources->invariants),
                                 .invariant_count = length_of(sources->invariants)};
    Error error = {0};
    if (loaded->sources.file_count == 0)
        error_set(&error, "there are no files to load");
    else
        loaded->program = frontend_compile(&loaded->sources, &error);
    if (loaded->program)
        loaded->finitization = finitization_load(loaded->program, &loaded->sources, &rules, &error);
    *program = loaded->finitization ? loaded : NULL;
    if (!*program)
        lazyheap_unload(loaded);
    return conclude(error);
}

void lazyheap_unload(lazyheap_program *program) {
    if (!program)
        return;
    if (program->finitization)
        finitization_free(program->finitization);
    if (program->program)
        program_free(program->program);
    arena_free(&program->arena);
    free(program);
}

/* What a search over structures needs and finds. */
typedef struct {
    Terms *terms;
    InputSpace *space; /* NULL on error. */
    Findings findings;
    Error error;
} Query;

static Query begin_query(const lazyheap_program *program, int scope) {
    Query query = {.terms = terms_new()};
    const Function *root =
        finitization_structure_root(program->finitization, program->entry, &query.error);
    if (scope < 0 || scope > MAX_SCOPE)
        error_set(&query.error, "the scope must be from 0 to %d, not %d", MAX_SCOPE, scope);
    else if (root)
        query.space =
            finitization_space(program->finitization, root, scope, query.terms, &query.error);
    return query;
}

/* A gap does not matter to an answer that is settled. */
static lazyheap_status end_query(Query *query, bool is_settled) {
    if (!is_settled && query->findings.gaps.count && !query->error.message) {
        const Remark *gap = &query->findings.gaps.items[0];
        if (gap->location.file)
            error_set(&query->error, "%s:%u: %s", gap->location.file->path, gap->location.line,
                      gap->message);
        else
            error_set(&query->error, "%s", gap->message);
        query->error.is_incomplete = true;
    }
    findings_free(&query->findings);
    input_space_free(query->space);
    terms_free(query->terms);
    return conclude(query->error);
}

/* Releases the value. */
static char *json_as_text(json_t *value) {
    char *text = json_dumps(value, JSON_COMPACT);
    if (!text)
        out_of_memory();
    json_decref(value);
    return text;
}

lazyheap_status lazyheap_solve(const lazyheap_program *program, int scope, const char *partial,
                               char **witness) {
    Query query = begin_query(program, scope);
    Partial given = {0};
    Solution solution = {0};
    if (query.space && partial_parse(&given, "partial", partial, &query.error))
        solve_partial(program->program, query.space, query.terms, &(Settings){0}, &given,
                      &query.findings, &solution, &query.error);
    *witness =
        solution.witness ? json_as_text(heap_input_json(program->program, solution.witness)) : NULL;
    bool is_settled = solution.answer != ANSWER_UNKNOWN;
    solution_free(&solution);
    partial_free(&given);
    return end_query(&query, is_settled);
}

typedef struct {
    const Program *program;
    lazyheap_visitor *visit;
    void *context;
} Visit;

static bool on_structure(void *context, const Example *structure) {
    const Visit *visit = context;
    char *text = json_as_text(heap_input_json(visit->program, structure));
    bool goes_on = visit->visit(visit->context, text);
    free(text);
    return goes_on;
}

lazyheap_status lazyheap_enumerate(const lazyheap_program *program, int scope,
                                   lazyheap_visitor *visit, void *context, uint64_t *count) {
    Query query = begin_query(program, scope);
    StructureOptions how = {.on_structure = visit ? on_structure : NULL,
                            .context = &(Visit){program->program, visit, context}};
    *count = query.space ? list_structures(program->program, query.space, query.terms, &how,
                                           &query.findings)
                         : 0;
    return end_query(&query, false);
}

lazyheap_status lazyheap_summarize(const lazyheap_program *program, const char *function,
                                   const char *const *pure, char **summary) {
    Error error = {0};
    Summary *result =
        summarize(&program->sources, &(SummaryOptions){function, pure, length_of(pure)}, &error);
    *summary = result ? json_as_text(summary_json(result)) : NULL;
    summary_free(result);
    return conclude(error);
}
