#pragma once

#include <check.h>

/* Each test program defines this, adding its tests with tcase_add_test. */
void add_tests(TCase *tests);
