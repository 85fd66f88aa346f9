#include "cli/studies/records.h"
#include "cli/studies/runner.h"

#include <inttypes.h>

enum { OPERANDS_PER_STUDY = 4 };

typedef STACK(Study) StudyList;

static void print_methods(bool as_json) {
    json_t *classes = json_object();
    for (const StudyClass *subject = study_classes; subject < study_classes + study_class_count;
         subject++) {
        json_t *methods = json_array();
        json_object_set_new(classes, subject->name, methods);
        for (const char *const *method = subject->methods; *method; method++) {
            json_array_append_new(methods, json_string(*method));
            if (!as_json)
                printf("%s %s\n", subject->name, *method);
        }
    }
    if (as_json)
        print_json(classes);
    else
        json_decref(classes);
}

static bool read_study(const char *const words[OPERANDS_PER_STUDY], Study *study, Error *error) {
    study->subject = study_find_class(words[0], error);
    study->method = study->subject ? study_find_method(study->subject, words[1], error) : NULL;
    return study->method &&
           study_read_scope(words[2], study->subject->max_scope, &study->scope, error) &&
           study_find_strategy(words[3], &study->strategy, error);
}

static bool read_studies(const Options *options, StudyList *studies, Error *error) {
    size_t count = options->files.count;
    if (count == 0 || count % OPERANDS_PER_STUDY != 0)
        return error_set(error, "a run takes CLASS METHOD SCOPE STRATEGY, as in 'LinkedList remove "
                                "4 LISSA'; --list prints the classes and methods");
    if (options->json && count > OPERANDS_PER_STUDY)
        return error_set(error, "--json describes one run, not several");
    for (size_t i = 0; i < count; i += OPERANDS_PER_STUDY) {
        Study study;
        if (!read_study(options->files.items + i, &study, error))
            return false;
        PUSH(*studies, study);
    }
    return true;
}

static void print_summary(const Study *study, const CheckResult *result) {
    const Counters *counters = &result->counters;
    printf("%s.%s at scope %d under %s\n", study->subject->name, study->method, study->scope,
           strategy_names[study->strategy]);
    printf("  ExecutedPaths: %" PRIu64 "\n", counters->paths);
    printf("  InvalidPaths:  %" PRIu64 "\n", counters->invalid_paths);
    printf("  CacheHits:     %" PRIu64 "\n", counters->heap.cache_hits);
    printf("  TotalTime:     %.3f s\n", result->seconds);
    printf("  SolvingTime:   %.3f s\n", counters->heap.seconds);
}

static Status conclude(const StudyRunner *runner, const Study *study, const CheckResult *result,
                       const Options *options, Error *error) {
    bool holds = result->verdict == VERDICT_HOLDS;
    if (holds && !records_add_result(study, result->seconds, &result->counters, error))
        return STATUS_ERROR;
    if (!options->json)
        print_summary(study, result);
    if (holds && !options->json && !options->out)
        return STATUS_OK;
    Options reported = *options;
    reported.scope = study->scope;
    reported.settings = runner_settings(study, &options->settings);
    return report_result(&reported, &runner->loaded, result, error);
}

/* A report clears stop_reason, so an interruption is passed on apart. */
static Status run_study(StudyRunner *runner, const Study *study, const Options *options,
                        bool *is_interrupted, Error *error) {
    watchdog_set_timeout(options->timeout);
    if (!records_prepare(study->subject, error) || !runner_load(runner, study->subject, error))
        return STATUS_ERROR;
    CheckResult result = {0};
    bool has_result = runner_check(runner, study, &options->settings, &result, error);
    *is_interrupted = stop_reason == STOP_INTERRUPT;
    Status status = has_result ? conclude(runner, study, &result, options, error) : STATUS_ERROR;
    check_result_free(&result);
    return status;
}

Status command_study(const Options *options, Error *error) {
    if (options->lists_studies) {
        print_methods(options->json);
        return STATUS_OK;
    }
    StudyList studies = {0};
    StudyRunner runner = {0};
    Status status = STATUS_OK;
    read_studies(options, &studies, error);
    bool is_interrupted = false;
    for (size_t i = 0; i < studies.count && !error->message; i++) {
        Status latest =
            is_interrupted ? STATUS_INCOMPLETE
                           : run_study(&runner, &studies.items[i], options, &is_interrupted, error);
        if (status == STATUS_OK || latest == STATUS_FAILS)
            status = latest;
    }
    runner_free(&runner);
    STACK_FREE(studies);
    return status;
}
