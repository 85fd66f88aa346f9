#include "support/tuning.h"

#include "support/alloc.h"
#include "support/suggest.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define INITIAL(name, initial, least, most) .name = (initial),
Tuning tuning = {TUNING(INITIAL)};

#define NAME(name, initial, least, most) #name,
static const char *const names[] = {TUNING(NAME)};

#define RANGE(name, initial, least, most) {&tuning.name, least, most},
static const struct { uint64_t *value, least, most; } ranges[] = {TUNING(RANGE)};

static bool set_constant(size_t index, const char *text, Error *error) {
    char *end;
    uint64_t value = strtoull(text, &end, 0);
    if (end == text || *end || value < ranges[index].least || value > ranges[index].most)
        return error_set(error, "%s must be a whole number from %" PRIu64 " to %" PRIu64,
                         names[index], ranges[index].least, ranges[index].most);
    *ranges[index].value = value;
    return true;
}

bool tuning_set(const char *assignment, Error *error) {
    size_t length = strcspn(assignment, "=");
    char *name = xformat("%.*s", (int)length, assignment);
    const char *nearest = nearest_name(name, names, COUNT_OF(names));
    size_t index = 0;
    while (names[index] != nearest)
        index++;
    bool is_set =
        strcmp(name, nearest) == 0
            ? set_constant(index, assignment + length + (assignment[length] == '='), error)
            : error_set(error, "there is no constant `%s` to tune; did you mean `%s`?", name,
                        nearest);
    free(name);
    return is_set;
}
