#include "cli/cli.h"
#include "cli/result_files.h"
#include "report/verdicts/document.h"
#include "report/verdicts/progress.h"
#include "report/verdicts/sequence.h"

static void on_progress(void *progress, const InputSpace *space, const Counters *counters) {
    progress_show(progress, space, counters);
}

static Names names_of(const NameList *list) {
    return (Names){list->items, list->count};
}

static Status report(const Options *options, const Loaded *loaded, const SequenceOptions *how,
                     const SequenceResult *result, Error *error) {
    watchdog_lift();
    Subject subject = {loaded->program, &loaded->sources, &options->settings};
    json_t *document =
        check_document(&subject, &result->check, result->check.entries.items->space->scope,
                       options->out ? options->out : default_out_directory, error);
    document_add_search(document, result, how);
    Status status = report_document(options, document, error);
    json_decref(document);
    return status;
}

static Status explore_loaded(const Options *options, const Loaded *loaded, Error *error) {
    Progress progress = progress_start();
    SequenceOptions how = {.settings = options->settings,
                           .starts = names_of(&options->starts),
                           .steps = names_of(&options->steps),
                           .teardowns = names_of(&options->teardowns),
                           .max_steps = options->sequence_length,
                           .scope = options->scope == SCOPE_DEEPEN ? UNBOUNDED : options->scope,
                           .keep_going = options->keep_going,
                           .skips_matching = options->skips_matching,
                           .audits = options->audits,
                           .parallelism = parallelism_of(options),
                           .on_progress = on_progress,
                           .context = &progress};
    SequenceResult result;
    bool has_result =
        explore_sequences(loaded->program, loaded->finitization, &how, &result, error);
    progress_clear(&progress);
    Status status = has_result ? report(options, loaded, &how, &result, error) : STATUS_ERROR;
    sequence_result_free(&result);
    return status;
}

static Status load_and_explore(const Options *options, Error *error) {
    Loaded loaded;
    Status status =
        load(options, &loaded, error) ? explore_loaded(options, &loaded, error) : STATUS_ERROR;
    unload(&loaded);
    return status;
}

Status command_explore(const Options *options, Error *error) {
    return with_result_files(load_and_explore, options, error);
}
