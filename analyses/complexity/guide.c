#include "analyses/complexity/guide.h"

/* Situations beyond these get the first choice. */
enum { MAX_ADVICE = 256 };

static uint64_t mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 29;
}

static Advice *advice_for(Guide *guide, const Tree *tree, const TurnList *forks, Turn turn) {
    const TurnInfo *info = turn_info(tree, turn);
    uint64_t situation = mix(info->site.is_branch, (uintptr_t)info->site.instruction);
    for (size_t back = 1; back <= guide->history && back <= forks->count; back++) {
        const TurnInfo *earlier = turn_info(tree, forks->items[forks->count - back]);
        situation = mix(mix(situation, (uintptr_t)earlier->site.instruction), earlier->index);
    }
    FOR_EACH (advice, guide->advice)
        if (advice->situation == situation)
            return advice;
    if (guide->advice.count == MAX_ADVICE)
        return NULL;
    PUSH(guide->advice, (Advice){situation, 0});
    return &TOP(guide->advice);
}

static uint32_t follow_advice(void *guide, const Tree *tree, const TurnList *forks, Turn first) {
    const Advice *advice = advice_for(guide, tree, forks, first);
    uint32_t last = turn_info(tree, first)->count - 1;
    return !advice ? 0 : advice->index < last ? advice->index : last;
}

Pilot guide_pilot(Guide *guide) {
    return (Pilot){follow_advice, guide};
}

/* Boyer and Moore's vote finds the majority, if there is one. */
Guide guide_from_path(unsigned history, const Tree *tree, const TurnList *path) {
    Guide guide = {.history = history};
    size_t leads[MAX_ADVICE] = {0};
    TurnList forks = {0};
    FOR_EACH (turn, *path) {
        const TurnInfo *info = turn_info(tree, *turn);
        if (info->count == 1)
            continue;
        Advice *advice = advice_for(&guide, tree, &forks, *turn);
        PUSH(forks, *turn);
        if (!advice)
            continue;
        uint32_t index = info->index + 1 == info->count ? ADVICE_LAST : info->index;
        size_t *lead = &leads[advice - guide.advice.items];
        if (!*lead)
            advice->index = index;
        *lead = advice->index == index ? *lead + 1 : *lead - 1;
    }
    STACK_FREE(forks);
    return guide;
}

void guide_free(Guide *guide) {
    STACK_FREE(guide->advice);
}
