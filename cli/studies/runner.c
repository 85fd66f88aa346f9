#include "cli/studies/runner.h"

bool runner_load(StudyRunner *runner, const StudyClass *subject, Error *error) {
    if (runner->subject == subject)
        return true;
    runner_free(runner);
    Options *options = &runner->options;
    PUSH(options->files, study_program_path(subject, &options->arena));
    options->fin = study_finitization_path(subject, &options->arena);
    if (!load(options, &runner->loaded, error))
        return false;
    runner->subject = subject;
    return true;
}

Settings runner_settings(const Study *study, const Settings *given) {
    Settings settings = *given;
    settings.strategy = study->strategy;
    settings.ignored = STUDY_IGNORED_FAULTS;
    return settings;
}

bool runner_check(const StudyRunner *runner, const Study *study, const Settings *settings,
                  CheckResult *result, Error *error) {
    char *entry = xformat("check_%s", study->method);
    CheckOptions options = {
        .settings = runner_settings(study, settings), .entry = entry, .scope = study->scope};
    bool ok =
        check_program(runner->loaded.program, runner->loaded.finitization, &options, result, error);
    free(entry);
    return ok;
}

void runner_free(StudyRunner *runner) {
    unload(&runner->loaded);
    STACK_FREE(runner->options.files);
    arena_free(&runner->options.arena);
    *runner = (StudyRunner){0};
}
