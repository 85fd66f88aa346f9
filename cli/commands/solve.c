#include "analyses/structures/solve.h"
#include "cli/cli.h"
#include "report/heaps/heap.h"
#include "report/verdicts/document.h"
#include "report/verdicts/text.h"
#include "support/files.h"

static bool write_witness(const char *folder, const json_t *heap, Error *error) {
    char *path = xformat("%s/witness.dot", folder);
    char *dot = heap_dot(heap);
    bool ok = directory_make(folder, error) && file_write(path, dot, strlen(dot), error);
    free(dot);
    free(path);
    return ok;
}

static void print_solution(const Options *options, const Solution *solution, json_t *witness,
                           const Findings *findings) {
    bool is_unknown = solution->answer == ANSWER_UNKNOWN;
    json_t *result = json_pack("{s:o, s:O?, s:o, s:i, s:I, s:o, s:o}", "satisfiable",
                               is_unknown ? json_null() : json_boolean(witness), "witness", witness,
                               "reason", json_text(solution->reason), "scope", options->scope,
                               "candidates", (json_int_t)findings->counters.heap.candidates, "gaps",
                               witness ? json_array() : remarks_json(&findings->gaps), "notes",
                               remarks_json(&findings->notes));
    if (options->json) {
        print_json(result);
        return;
    }
    print_remarks(stdout, result, "notes", "note");
    print_remarks(stdout, result, "gaps", "incomplete");
    if (witness) {
        printf("satisfiable at scope %d:\n", options->scope);
        heap_print(stdout, witness, 2);
    } else if (is_unknown) {
        printf("unknown at scope %d\n", options->scope);
    } else {
        printf("unsatisfiable at scope %d: %s\n", options->scope, solution->reason);
    }
    json_decref(result);
}

static Status solve(const Options *options, const Loaded *loaded, const Partial *partial,
                    Error *error) {
    Terms *terms = terms_new();
    Findings findings = {0};
    Solution solution = {0};
    const Function *root = finitization_structure_root(loaded->finitization, options->entry, error);
    InputSpace *space =
        root ? finitization_space(loaded->finitization, root, options->scope, terms, error) : NULL;
    if (space && solve_partial(loaded->program, space, terms, &options->settings, partial,
                               &findings, &solution, error)) {
        watchdog_lift();
        json_t *witness =
            solution.witness ? heap_input_json(loaded->program, solution.witness) : NULL;
        if (!witness || !options->out || write_witness(options->out, witness, error))
            print_solution(options, &solution, witness, &findings);
        json_decref(witness);
    }
    Status status = solution.answer == ANSWER_UNKNOWN ? STATUS_INCOMPLETE : STATUS_OK;
    solution_free(&solution);
    findings_free(&findings);
    input_space_free(space);
    terms_free(terms);
    return status;
}

Status command_solve(const Options *options, Error *error) {
    if (!options->partial) {
        error_set(error, "solve needs --partial HEAP.json");
        return STATUS_ERROR;
    }
    Loaded loaded = {0};
    Partial partial = {0};
    Status status = STATUS_ERROR;
    char *text = file_read_text(options->partial, error);
    if (text && partial_parse(&partial, options->partial, text, error) &&
        load(options, &loaded, error))
        status = solve(options, &loaded, &partial, error);
    free(text);
    partial_free(&partial);
    unload(&loaded);
    return status;
}
