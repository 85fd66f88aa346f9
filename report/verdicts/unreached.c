/* Boils coverage down to the places that a user should look at. */
#include "report/verdicts/coverage.h"
#include "report/verdicts/places.h"

#include <limits.h>
#include <string.h>

static json_t *add_place(json_t *list, const json_t *function, const char *kind, json_int_t line) {
    json_t *place =
        json_pack("{ss,ss,so,sI}", "kind", kind, "function", text_at(function, "function"), "file",
                  json_path(text_at(function, "file")), "line", line);
    json_t *expansion = json_object_get(function, "expanded_from");
    if (expansion)
        json_object_set(place, "expanded_from", expansion);
    json_array_append_new(list, place);
    return place;
}

static json_int_t number_in(const json_t *array, size_t index) {
    return json_integer_value(json_array_get(array, index));
}

/* The first line of the ascending function[key] that is past `line`. */
static json_int_t next_line(const json_t *function, const char *key, json_int_t line) {
    const json_t *lines = json_object_get(function, key);
    size_t low = 0;
    size_t high = json_array_size(lines);
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (number_in(lines, middle) > line)
            high = middle;
        else
            low = middle + 1;
    }
    return low < json_array_size(lines) ? number_in(lines, low) : LLONG_MAX;
}

static void add_lines(json_t *list, const json_t *function) {
    /* The lines of an expansion can lie in macros that are far apart. */
    enum { MAX_GAP_IN_MACRO = 4 };
    json_int_t max_gap = json_object_get(function, "expanded_from") ? MAX_GAP_IN_MACRO : UINT32_MAX;
    json_t *stretch = NULL;
    FOR_EACH_AT (missed, function, "missed") {
        json_int_t line = json_integer_value(missed);
        if (!stretch || line - integer_at(stretch, "last_line") > max_gap ||
            next_line(function, "reached", integer_at(stretch, "line")) < line)
            stretch = add_place(list, function, "lines", line);
        json_object_set_new(stretch, "last_line", json_integer(line));
    }
}

/* A condition just above lines that were missed is no news, and one for each line is enough. */
static void add_branches(json_t *list, const json_t *function) {
    json_int_t last = 0;
    FOR_EACH_AT (branch, function, "branches") {
        json_int_t line = number_in(branch, 0);
        json_int_t ways = number_in(branch, 2);
        if (ways == 0 || ways == (COVERED_FALSE | COVERED_TRUE) || line == last ||
            next_line(function, "missed", line) < next_line(function, "reached", line))
            continue;
        json_t *place = add_place(list, function, "branch", line);
        json_object_set_new(place, "column", json_integer(number_in(branch, 1)));
        last = line;
    }
}

static int compare_places(const void *left, const void *right) {
    const json_t *a = *(json_t *const *)left;
    const json_t *b = *(json_t *const *)right;
    /* The user's own lines come before those of macros. */
    int order = !!json_object_get(a, "expanded_from") - !!json_object_get(b, "expanded_from");
    order = order ? order : strcmp(text_at(a, "file"), text_at(b, "file"));
    json_int_t distance = integer_at(a, "line") - integer_at(b, "line");
    order = order ? order : (distance > 0) - (distance < 0);
    return order ? order : strcmp(text_at(a, "function"), text_at(b, "function"));
}

json_t *coverage_unreached(const json_t *coverage) {
    json_t *found = json_array();
    for (size_t i = 0; i < json_array_size(coverage); i++) {
        const json_t *function = json_array_get(coverage, i);
        if (count_at(function, "reached") == 0 && count_at(function, "missed") > 0) {
            if (!flag_at(function, "is_part")) /* Else the line of the expansion is listed. */
                add_place(found, function, "function", integer_at(function, "line"));
        } else {
            add_lines(found, function);
            add_branches(found, function);
        }
    }
    size_t count = json_array_size(found);
    json_t **places = xcalloc(count, sizeof(json_t *));
    for (size_t i = 0; i < count; i++)
        places[i] = json_array_get(found, i);
    qsort(places, count, sizeof(json_t *), compare_places);
    json_t *sorted = json_array();
    for (size_t i = 0; i < count; i++)
        if (i == 0 || !json_equal(places[i], places[i - 1]))
            json_array_append(sorted, places[i]);
    free(places);
    json_decref(found);
    return sorted;
}

static char *what_is_unreached(const json_t *unreached) {
    const char *kind = text_at(unreached, "kind");
    const char *function = text_at(unreached, "function");
    json_int_t first = integer_at(unreached, "line");
    json_int_t last = integer_at(unreached, "last_line");
    if (strcmp(kind, "function") == 0)
        return xformat("%s is never called", function);
    if (strcmp(kind, "branch") == 0)
        return xformat("a condition in %s only goes one way", function);
    if (first == last)
        return xformat("this line of %s is never reached", function);
    return xformat("lines %lld-%lld of %s are never reached", first, last, function);
}

char *unreached_text(const json_t *unreached) {
    char *what = what_is_unreached(unreached),
         *expansion = place_of(json_object_get(unreached, "expanded_from"));
    char *text = xformat(*expansion ? "%s (expanded from %s)" : "%s%s", what, expansion);
    free(expansion);
    free(what);
    return text;
}
