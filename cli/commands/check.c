#include "analyses/check/run_id.h"
#include "analyses/check/shards.h"
#include "cli/cli.h"
#include "cli/result_files.h"
#include "report/reproducers/suite.h"
#include "report/verdicts/document.h"
#include "report/verdicts/explanation.h"
#include "report/verdicts/paths.h"
#include "report/verdicts/progress.h"
#include "report/verdicts/text.h"
#include "support/text.h"

#include <string.h>

typedef struct {
    Progress progress;
    TestSuite suite;
    PathPrinter printer;
} Watch;

static void on_path(void *context, const Example *input) {
    suite_add(&((Watch *)context)->suite, input);
}

static void on_path_end(void *context, Explorer *explorer) {
    Watch *watch = context;
    progress_clear(&watch->progress);
    print_path(&watch->printer, explorer);
}

static void on_progress(void *context, const InputSpace *space, const Counters *counters) {
    progress_show(&((Watch *)context)->progress, space, counters);
}

Status report_document(const Options *options, json_t *document, Error *error) {
    result_files_write(options, document, error);
    if (options->json)
        print_json(json_incref(document));
    else
        print_check(stdout, document, options->shows_queries);
    const char *verdict = text_at(document, "verdict");
    if (strcmp(verdict, verdict_names[VERDICT_HOLDS]) == 0)
        return STATUS_OK;
    return strcmp(verdict, verdict_names[VERDICT_FAILS]) == 0 ? STATUS_FAILS : STATUS_INCOMPLETE;
}

/* NULL if the entry has inputs, or a verdict all the same. */
static json_t *explain_lack(const Options *options, const Loaded *loaded,
                            const EntryResult *entry) {
    if (!entry->lack || entry->verdict != VERDICT_INCOMPLETE)
        return NULL;
    NoInput no_input =
        no_input_explain(loaded->program, loaded->finitization, &options->settings, entry);
    json_t *described =
        no_input.space ? no_input_json(loaded->program, &loaded->sources, &no_input) : NULL;
    no_input_free(&no_input);
    return described;
}

/* Extends the error of a check that was refused for want of inputs. */
static void explain_refusal(const Options *options, const Loaded *loaded, const CheckResult *result,
                            Error *error) {
    const EntryResult *entry = result->refused;
    if (!entry || entry->lack != LACKS_INPUTS)
        return;
    watchdog_lift();
    json_t *no_input = explain_lack(options, loaded, entry);
    TextBuffer text;
    FILE *stream = text_open(&text);
    fprintf(stream, "%s\n\n  Bounds and assumptions:\n", error->message);
    FOR_EACH (bound, TOP(result->spaces)->bounds)
        fprintf(stream, "    %s\n", *bound);
    print_no_input(stream, no_input);
    text_close(&text);
    while (text.bytes[text.size - 1] == '\n')
        text.bytes[--text.size] = '\0';
    free(error->message);
    error->message = text.bytes;
    json_decref(no_input);
}

/* What a shard adds to a report. */
typedef struct {
    const char *run, *folder;
} ShardLabel;

static Status report(const Options *options, const Loaded *loaded, const CheckResult *result,
                     const TestSuite *suite, const ShardLabel *shard, Error *error) {
    double seconds_left = watchdog_seconds_left();
    watchdog_lift();
    Subject subject = {loaded->program, &loaded->sources, &options->settings};
    const char *directory = options->out ? options->out : default_out_directory;
    json_t *document =
        check_document(&subject, result, options->scope, shard ? shard->folder : directory, error);
    add_reachability(document, options, loaded, result, seconds_left);
    FOR_EACH_AT (entry, document, "entries") {
        json_t *no_input = explain_lack(options, loaded, &result->entries.items[entry_index]);
        if (no_input)
            json_object_set_new(entry, "no_input", no_input);
    }
    json_t *tests = suite ? suite_write(suite, result, options->tests, error) : NULL;
    if (tests)
        json_object_set_new(document, "tests", tests);
    bool is_done = shard && document_make_shard(document, result, options->shard, shard->run,
                                                options->keep_going);
    Status status = report_document(options, document, error);
    json_decref(document);
    return is_done ? STATUS_OK : status;
}

Status report_result(const Options *options, const Loaded *loaded, const CheckResult *result,
                     Error *error) {
    return report(options, loaded, result, NULL, NULL, error);
}

static CheckOptions check_options(const Options *options) {
    return (CheckOptions){.settings = options->settings,
                          .entry = options->entry,
                          .scope = options->scope,
                          .seconds_for_rounds =
                              options->timeout > 0 ? 0 : DEFAULT_DEEPENING_SECONDS,
                          .keep_going = options->keep_going,
                          .parallelism = parallelism_of(options),
                          .shard = options->shard};
}

static Status check_and_report(const Options *options, const Loaded *loaded,
                               const ShardLabel *shard, Error *error) {
    Subject subject = {loaded->program, &loaded->sources, &options->settings};
    Watch watch = {progress_start(),
                   {.subject = &subject},
                   {loaded->program, options->json ? stderr : stdout, 0}};
    CheckOptions how = check_options(options);
    how.on_path = options->tests ? on_path : NULL;
    how.on_path_end = options->print_paths ? on_path_end : NULL;
    how.on_progress = on_progress;
    how.context = &watch;
    CheckResult result = {0};
    bool has_result = check_program(loaded->program, loaded->finitization, &how, &result, error);
    progress_clear(&watch.progress);
    Status status = STATUS_ERROR;
    if (has_result)
        status =
            report(options, loaded, &result, options->tests ? &watch.suite : NULL, shard, error);
    else
        explain_refusal(options, loaded, &result, error);
    suite_free(&watch.suite);
    check_result_free(&result);
    return status;
}

/* Each shard writes into a folder of its own, since others may run beside it. */
static Status check_shard(const Options *options, const Loaded *loaded, const char *run,
                          Error *error) {
    char *folder = xformat("%s/shard-%u-of-%u", options->out ? options->out : default_out_directory,
                           options->shard.index, options->shard.count);
    Options own = *options;
    own.out = options->out ? folder : NULL;
    Status status = check_and_report(&own, loaded, &(ShardLabel){run, folder}, error);
    free(folder);
    return status;
}

Status check_loaded(const Options *options, const Loaded *loaded, Error *error) {
    if (!options->shard.count && !options->prints_run_id)
        return check_and_report(options, loaded, NULL, error);
    CheckOptions how = check_options(options);
    char *run = run_id(loaded->program, loaded->finitization, &how, error);
    Status status = run ? STATUS_OK : STATUS_ERROR;
    if (run && !options->prints_run_id)
        status = check_shard(options, loaded, run, error);
    else if (run && options->json)
        print_json(json_pack("{ss}", "run", run));
    else if (run)
        puts(run);
    free(run);
    return status;
}

static bool options_agree(const Options *options, Error *error) {
    if ((options->shard.count || options->prints_run_id) && options->scope == SCOPE_DEEPEN)
        return error_set(error, "%s needs --scope", options->shard.count ? "--shard" : "--run-id");
    if (options->shard.count && options->shows_output)
        return error_set(error,
                         "--show-output cannot go with --shard, which runs some paths twice");
    return true;
}

static Status load_and_check(const Options *options, Error *error) {
    Loaded loaded;
    Status status =
        load(options, &loaded, error) ? check_loaded(options, &loaded, error) : STATUS_ERROR;
    unload(&loaded);
    return status;
}

Status command_check(const Options *options, Error *error) {
    if (!options_agree(options, error))
        return STATUS_ERROR;
    return options->prints_run_id ? load_and_check(options, error)
                                  : with_result_files(load_and_check, options, error);
}
