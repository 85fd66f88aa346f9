#include "cli/studies/catalog.h"

#include "cli/cli.h"
#include "support/text.h"

#include <strings.h>

/* What fits the red-black invariant's worklists: MAX_NODES in casestudies/containers/common.h. */
enum { MAX_TREE_SCOPE = 128, MAX_NESTED_SCOPE = 100 };

const StudyClass study_classes[] = {
    {"LinkedList", MAX_SCOPE, {"add", "remove", "contains"}, "removeBuggy"},
    {"TreeMap", MAX_TREE_SCOPE, {"put", "remove", "containsKey", "containsValue"}, NULL},
    {"TreeSet", MAX_TREE_SCOPE, {"add", "remove", "contains"}, NULL},
    {"HashMap", MAX_SCOPE, {"put", "remove", "containsKey", "containsValue"}, NULL},
    {"Schedule",
     MAX_SCOPE,
     {"quantumExpire", "addProcess", "blockProcess", "finishAllProcesses"},
     NULL},
    {"TransportStats", MAX_TREE_SCOPE, {"bytesRead", "bytesWritten"}, NULL},
    {"DictionaryInfo", MAX_TREE_SCOPE, {"addField", "getField"}, NULL},
    {"Template", MAX_SCOPE, {"addParameter", "getParameter"}, NULL},
    {"SQLFilterClauses", MAX_SCOPE, {"put", "get"}, NULL},
    {"CombatantStatistic", MAX_NESTED_SCOPE, {"addData", "ensureTypExists"}, NULL},
};

const size_t study_class_count = COUNT_OF(study_classes);

/* Returns the index, or `count` with an error. */
static size_t find_name(const char *what, const char *name, const char *const names[], size_t count,
                        Error *error) {
    for (size_t i = 0; i < count; i++)
        if (strcasecmp(names[i], name) == 0)
            return i;
    TextBuffer buffer;
    FILE *stream = text_open(&buffer);
    for (size_t i = 0; i < count; i++)
        fprintf(stream, "%s%s", i ? ", " : "", names[i]);
    char *list = text_close(&buffer);
    error_set(error, "unknown %s '%s'; the valid ones are %s", what, name, list);
    free(list);
    return count;
}

const StudyClass *study_find_class(const char *name, Error *error) {
    const char *names[COUNT_OF(study_classes)];
    for (size_t i = 0; i < study_class_count; i++)
        names[i] = study_classes[i].name;
    size_t found = find_name("class", name, names, study_class_count, error);
    return found < study_class_count ? &study_classes[found] : NULL;
}

const char *study_find_method(const StudyClass *subject, const char *name, Error *error) {
    const char *names[MAX_STUDY_METHODS + 1];
    size_t count = 0;
    for (; subject->methods[count]; count++)
        names[count] = subject->methods[count];
    if (subject->faulty_method)
        names[count++] = subject->faulty_method;
    char *what = xformat("%s method", subject->name);
    size_t found = find_name(what, name, names, count, error);
    free(what);
    return found < count ? names[found] : NULL;
}

bool study_find_strategy(const char *name, Strategy *strategy, Error *error) {
    *strategy = (Strategy)find_name("strategy", name, strategy_names, STRATEGY_COUNT, error);
    return *strategy < STRATEGY_COUNT;
}

bool study_read_scope(const char *text, int max_scope, int *scope, Error *error) {
    char *end;
    long value = strtol(text, &end, 10);
    if (end == text || *end || value < 0 || value > max_scope)
        return error_set(error, "the scope must be a whole number from 0 to %d, not '%s'",
                         max_scope, text);
    *scope = (int)value;
    return true;
}

static const char *bundled_path(const char *folder, const char *name, const char *extension,
                                Arena *arena) {
    const char *base = arena_adopt(arena, data_path(folder));
    return arena_adopt(arena, xformat("%s/%s.%s", base, name, extension));
}

const char *study_program_path(const StudyClass *subject, Arena *arena) {
    return bundled_path("casestudies/paper", subject->name, "c", arena);
}

const char *study_finitization_path(const StudyClass *subject, Arena *arena) {
    return bundled_path("finitizations/casestudies", subject->name, "fin", arena);
}
