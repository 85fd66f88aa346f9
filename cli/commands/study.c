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

static Status run_study(StudyRunner *runner, const Study *study, const Options *options,
                        Error *error) {
    watchdog_set_timeout(options->timeout);
    if (!records_prepare(study->subject, error) || !runner_load(runner, study->subject, error))
        return STATUS_ERROR;
    CheckResult result = {0};
    Status status = STATUS_ERROR;
    if (runner_check(runner, study, &options->settings, &result, error) &&
        (result.verdict != VERDICT_HOLDS ||
         records_add_result(study, result.seconds, &result.counters, error))) {
        if (!options->json)
            print_summary(study, &result);
        status = options->json || result.verdict != VERDICT_HOLDS
                     ? report_result(options, &runner->loaded, &result, error)
                     : STATUS_OK;
    }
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
    FOR_EACH (study, studies) {
        if (error->message)
            break;
        Status latest = run_study(&runner, study, options, error);
        if (status == STATUS_OK || latest == STATUS_FAILS)
            status = latest;
        if (stop_reason == STOP_INTERRUPT && study != &TOP(studies)) {
            error->is_incomplete = true;
            error_set(error, "%s", stop_description());
        }
    }
    runner_free(&runner);
    STACK_FREE(studies);
    return status;
}
