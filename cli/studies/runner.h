/* Runs case studies, compiling a class again only when it differs from the one before. */
#pragma once

#include "cli/cli.h"
#include "cli/studies/catalog.h"

/* A zeroed runner has nothing loaded. It must not be moved. */
typedef struct {
    const StudyClass *subject;
    Options options;
    Loaded loaded;
} StudyRunner;

bool runner_load(StudyRunner *runner, const StudyClass *subject, Error *error);

/* The given settings, with the study's strategy and the paper's ignored kinds. */
Settings runner_settings(const Study *study, const Settings *given);

/* The study's class must be loaded. Free the result either way. */
bool runner_check(const StudyRunner *runner, const Study *study, const Settings *settings,
                  CheckResult *result, Error *error);

void runner_free(StudyRunner *runner);
