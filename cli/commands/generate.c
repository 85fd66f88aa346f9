#include "analyses/structures/structures.h"
#include "cli/cli.h"
#include "report/heaps/heap.h"
#include "report/verdicts/document.h"
#include "report/verdicts/text.h"
#include "support/files.h"

#include <inttypes.h>

/* Structures are printed as they are found, so that memory does not grow with their number. */
typedef struct {
    const Options *options;
    const Program *program;
    uint64_t count;
    Error error;
} Listing;

static bool write_picture(Listing *listing, const json_t *heap) {
    char *path = xformat("%s/structure-%" PRIu64 ".dot", listing->options->out, listing->count);
    char *dot = heap_dot(heap);
    bool is_written = file_write(path, dot, strlen(dot), &listing->error);
    free(dot);
    free(path);
    return is_written;
}

static bool print_structure(void *context, const Example *structure) {
    Listing *listing = context;
    json_t *heap = heap_input_json(listing->program, structure);
    listing->count++;
    if (listing->options->json) {
        fputs(listing->count > 1 ? ",\n" : "\n", stdout);
        json_dumpf(heap, stdout, JSON_COMPACT);
    } else {
        printf("structure %" PRIu64 ":\n", listing->count);
        heap_print(stdout, heap, 2);
    }
    bool goes_on = (!listing->options->out || write_picture(listing, heap)) && !ferror(stdout);
    json_decref(heap);
    return goes_on;
}

static void print_total(const Options *options, uint64_t count, const Findings *findings,
                        double seconds) {
    json_t *total =
        json_pack("{s:I, s:b, s:i, s:I, s:f, s:o, s:o}", "structures", (json_int_t)count,
                  "complete", !findings->gaps.count, "scope", options->scope, "candidates",
                  (json_int_t)findings->counters.heap.candidates, "seconds", seconds, "gaps",
                  remarks_json(&findings->gaps), "notes", remarks_json(&findings->notes));
    if (options->json) {
        fputs(options->only_counts ? "" : "\n], ", stdout);
        json_dumpf(total, stdout, JSON_EMBED | JSON_REAL_PRECISION(6));
        puts("}");
    } else {
        print_remarks(stdout, total, "notes", "note");
        print_remarks(stdout, total, "gaps", "incomplete");
        printf("%s%" PRIu64 " structure%s at scope %d\n", findings->gaps.count ? "at least " : "",
               count, count == 1 ? "" : "s", options->scope);
    }
    json_decref(total);
}

static Status generate(const Options *options, const Program *program, const InputSpace *space,
                       Terms *terms) {
    Listing listing = {.options = options, .program = program};
    StructureOptions how = {options->settings, options->only_counts ? NULL : print_structure,
                            &listing, parallelism_of(options)};
    Findings findings = {0};
    if (options->json)
        fputs(options->only_counts ? "{" : "{\"list\": [", stdout);
    double start = clock_seconds();
    uint64_t count = list_structures(program, space, terms, &how, &findings);
    watchdog_lift();
    if (listing.error.message)
        remarks_add(&findings.gaps, (Location){0}, xstrdup(listing.error.message));
    remarks_move(&findings.notes, &findings.bounds);
    print_total(options, count, &findings, clock_seconds() - start);

    Status status = findings.gaps.count ? STATUS_INCOMPLETE : STATUS_OK;
    error_free(&listing.error);
    findings_free(&findings);
    return status;
}

Status command_generate(const Options *options, Error *error) {
    Loaded loaded;
    Terms *terms = terms_new();
    const Function *root = NULL;
    InputSpace *space = NULL;
    Status status = STATUS_ERROR;
    if (load(options, &loaded, error))
        root = finitization_structure_root(loaded.finitization, options->entry, error);
    if (root && (!options->out || directory_make(options->out, error)))
        space = finitization_space(loaded.finitization, root, options->scope, terms, error);
    if (space)
        status = generate(options, loaded.program, space, terms);
    input_space_free(space);
    terms_free(terms);
    unload(&loaded);
    return status;
}
