/* The bundled case studies. Class C's program is casestudies/paper/C.c, its finitization is
 * finitizations/casestudies/C.fin, and its method m is the entry check_m. */
#pragma once

#include "cli/options.h"

enum { MAX_STUDY_METHODS = 4 };

typedef struct {
    const char *name;
    int max_scope;
    const char *methods[MAX_STUDY_METHODS + 1]; /* Those of the paper, then NULL. */
    const char *faulty_method;                  /* One more that must fail, or NULL. */
} StudyClass;

typedef struct {
    const StudyClass *subject;
    const char *method;
    Strategy strategy;
    int scope;
} Study;

extern const StudyClass study_classes[];
extern const size_t study_class_count;

/* These take names in any letter case. Their errors list the valid ones. */
const StudyClass *study_find_class(const char *name, Error *error);
const char *study_find_method(const StudyClass *subject, const char *name, Error *error);
bool study_find_strategy(const char *name, Strategy *strategy, Error *error);

bool study_read_scope(const char *text, int max_scope, int *scope, Error *error);

const char *study_program_path(const StudyClass *subject, Arena *arena);
const char *study_finitization_path(const StudyClass *subject, Arena *arena);

/* As in Java, arithmetic wraps and nothing leaks. */
enum { STUDY_IGNORED_FAULTS = 1U << FAULT_OVERFLOW | 1U << FAULT_LEAK };
