/* Each method of CombatantStatistic preserves the full invariant. */
#include "../classes/combatant_statistic.h"

#include <assert.h>

/* It has one list of its own for each side, and nothing else. */
static bool data_set_is_valid(const struct data_set *set, lh_set *owned) {
    if (!set || !lh_set_add(owned, set))
        return false;
    const struct side_map *sides = set->sides;
    if (!sides || !lh_set_add(owned, sides) || !side_map_is_linked(sides))
        return false;
    if (sides->size != SIDES || !side_is_valid(sides, owned))
        return false;
    for (int side = 0; side < SIDES; side++) {
        struct list *values = NULL;
        side_get(sides, side, &values);
        if (!values || !lh_set_add(owned, values) || !list_is_valid(values, owned))
            return false;
    }
    return true;
}

bool repOK(const struct statistic *statistic) {
    const struct type_map *types = statistic->types;
    lh_set owned = {0};
    if (!types || !type_is_valid(types, &owned))
        return false;
    for (int i = 0; i < BUCKETS; i++)
        for (const struct type_entry *entry = types->buckets[i]; entry; entry = entry->next)
            if (entry->key < 0 || entry->key > LAST_TYPE ||
                !data_set_is_valid(entry->value, &owned))
                return false;
    return true;
}

void check_addData(struct statistic *statistic, int type, int side, int value) {
    statistic_add_data(statistic, type, side, value);
    assert(repOK(statistic));
}

void check_ensureTypExists(struct statistic *statistic, int type) {
    statistic_ensure_type(statistic, type);
    assert(repOK(statistic));
}
