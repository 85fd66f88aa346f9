#include "cli/cli.h"
#include "report/analyses/summary.h"

static void report(const Options *options, const Summary *summary, Error *error) {
    watchdog_lift();
    if (options->out)
        summary_save(summary, options->out, error);
    if (options->json)
        print_json(summary_json(summary));
    else
        summary_print(stdout, summary, error);
}

Status command_summarize(const Options *options, Error *error) {
    if (!options->entry) {
        error_set(error, "summarize needs --entry FN, the function to summarize");
        return STATUS_ERROR;
    }
    Sources sources = sources_of(options);
    SummaryOptions how = {options->entry, options->pure.items, options->pure.count};
    Summary *summary = summarize(&sources, &how, error);
    if (summary)
        report(options, summary, error);
    summary_free(summary);
    return STATUS_OK;
}
