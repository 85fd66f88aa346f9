/* CombatantStatistic under the published invariant. */
#include "../classes/combatant_statistic.h"

static bool data_set_is_linked(const struct data_set *set) {
    const struct side_map *sides = set->sides;
    if (!sides || !side_map_is_linked(sides))
        return false;
    for (int i = 0; i < SIDES; i++)
        for (const struct side_entry *entry = sides->buckets[i]; entry; entry = entry->next)
            if (entry->value && !list_is_ring(entry->value))
                return false;
    return true;
}

bool repOK(const struct statistic *statistic) {
    const struct type_map *types = statistic->types;
    if (!types || !type_has_chains(types))
        return false;
    for (int i = 0; i < BUCKETS; i++)
        for (const struct type_entry *entry = types->buckets[i]; entry; entry = entry->next)
            if (entry->value && !data_set_is_linked(entry->value))
                return false;
    return true;
}

struct statistic *driver(void) {
    struct statistic *statistic = statistic_new();
    for (int n = lh_choose(0, lh_scope()); n > 0; n--) {
        int type = lh_int("type");
        int side = lh_int("side");
        statistic_add_data(statistic, type, side, lh_int("value"));
    }
    return statistic;
}

void check_addData(struct statistic *statistic, int type, int side, int value) {
    statistic_add_data(statistic, type, side, value);
}

void check_ensureTypExists(struct statistic *statistic, int type) {
    statistic_ensure_type(statistic, type);
}
