/* A test suite for the Check framework, with one test for each path. */
#pragma once

#include "report/formats/json.h"
#include "report/reproducers/native.h"

typedef struct {
    const Function *entry;
    int scope;
    STACK(char *) bodies;
} TestGroup;

/* Starts as zeros with a subject. */
typedef struct {
    const Subject *subject;
    NativeNeeds needs;
    STACK(TestGroup) groups;
} TestSuite;

void suite_add(TestSuite *suite, const Example *input);

/* Writes DIRECTORY/tests.c with the tests of the scope that each verdict is about. Returns its
 * "file" and "count", or NULL on error. */
json_t *suite_write(const TestSuite *suite, const CheckResult *result, const char *directory,
                    Error *error);

void suite_free(TestSuite *suite);
