/* Which order of deciding links is best hangs on how the invariants are written, and the worst can
 * take a thousand times as long. So each tactic lists all valid inputs with a few objects, and then
 * in further *heats* with more, while that is cheap beside the real listing. The winner is the one
 * that would be cheapest a few sizes on, if its cost kept growing as it has. No answer depends on
 * the outcome. */
#include "solver/heap/race.h"

#include "solver/heap/search.h"
#include "solver/heap/survey.h"
#include "support/diagnostics.h"
#include "support/tuning.h"

#include <inttypes.h>
#include <math.h>

#include <sys/param.h>

enum {
    FIRST_SIZE = 3,
    SIZES_SPARED = 2, /* A heat at the last sizes would cost as much as the real listing. */
    SIZES_FORESEEN = 8,
    TELLING_SIZE = 6,    /* From here on, a tactic that is behind and losing ground drops out. */
    FIRST_ALLOWANCE = 4, /* Trifles that the plain tactic may take in the first heat. */
    SLICE = 1024,        /* Of work, between two looks at what a heat has cost. */
};

/* Only so much better a tactic takes the place of the first. */
static const double LEAST_GAIN = 1.25;
/* Deciding conditions early costs at once, and pays only on larger inputs. */
static const double LATE_HANDICAP = 2;
/* A rival whose cost grows so much less than the leader's is worth so many times as long a race. */
static const double LEAST_APPROACH = 1.1, CONTEST_FACTOR = 4;

typedef struct {
    Input *input;
    Search *search;
    bool is_out;
    /* Of its latest heat. */
    uint32_t size;
    uint64_t work, found;
    double growth; /* Of that work for each object more, over two heats: one alone is too uneven. */
    double latest_growth; /* Over that one. */
    uint32_t earlier_size;
    uint64_t earlier_work;
} Runner;

struct Race {
    const HeapContext *context;
    QuietContext quiet;
    Runner runners[TACTIC_COUNT];
    Tactic leader;
    uint32_t room, size; /* For objects, in the real listing and in the next heat. */
    uint32_t parts;
    uint64_t spent;
};

Race *race_new(const HeapContext *context, uint32_t max_pool_objects, uint32_t parts) {
    uint64_t room = MIN(input_space_room(context->layout->space), max_pool_objects);
    if (!uses(context, TECHNIQUE_TACTICS) || !tuning.race_work)
        return NULL;
    if (room < FIRST_SIZE + SIZES_SPARED) {
        context->survey->tactic = UNRACED_TACTIC;
        return NULL;
    }
    Race *race = xcalloc(1, sizeof *race);
    *race = (Race){.context = context, .room = (uint32_t)room, .size = FIRST_SIZE, .parts = parts};
    quiet_context_init(&race->quiet, context);
    return race;
}

void race_free(Race *race) {
    if (!race)
        return;
    for (Runner *runner = race->runners; runner < race->runners + TACTIC_COUNT; runner++) {
        search_free(runner->search);
        if (runner->input)
            input_free(runner->input);
    }
    quiet_context_free(&race->quiet);
    free(race);
}

/* What the runners' conditions have cost, which their searches do not count. */
static uint64_t solving_work(const Race *race) {
    static const uint64_t costs[LAYER_COUNT] = {
        [LAYER_ORDER] = 32, [LAYER_CASES] = 2048, [LAYER_BOXES] = 256, [LAYER_Z3] = 1 << 16};
    uint64_t work = 0;
    for (unsigned layer = 0; layer < LAYER_COUNT; layer++)
        work += costs[layer] * race->quiet.path_statistics.decided[layer];
    return work;
}

static double growth_since(uint32_t old_size, uint64_t old_work, uint32_t size, uint64_t work) {
    return old_size && work > old_work
               ? pow((double)work / (double)old_work, 1.0 / (size - old_size))
               : 1;
}

static void run(Race *race, Tactic tactic, uint64_t limit) {
    Runner *runner = &race->runners[tactic];
    if (!runner->search) {
        runner->input = input_new(race->context->layout, 0, race->context->is_driven);
        runner->search = search_new(&race->quiet.context, runner->input, PURPOSE_INDEX);
    }
    runner->input->max_pool_objects = race->size;
    search_start(runner->search, true);
    search_use_tactic(runner->search, tactic);
    uint64_t start = search_work(runner->search) + solving_work(race), work = 0;
    SearchResult result = SEARCH_PAUSED;
    for (runner->found = 0; work <= limit && (result == SEARCH_PAUSED || result == SEARCH_FOUND);) {
        result = search_next(runner->search, search_work(runner->search) + SLICE);
        runner->found += result == SEARCH_FOUND;
        work = search_work(runner->search) + solving_work(race) - start + 1;
    }
    search_stop(runner->search);
    runner->latest_growth = growth_since(runner->size, runner->work, race->size, work);
    runner->growth = runner->earlier_size ? growth_since(runner->earlier_size, runner->earlier_work,
                                                         race->size, work)
                                          : runner->latest_growth;
    runner->earlier_size = runner->size;
    runner->earlier_work = runner->work;
    runner->work = work;
    runner->size = race->size;
    runner->is_out = result != SEARCH_EXHAUSTED;
    race->spent += work;
    TRACE("race: `%s` lists %" PRIu64 " inputs of up to %u objects in %" PRIu64 " of work",
          tactics[tactic].name, runner->found, race->size, work);
    count_of(race->context, TECHNIQUE_TACTICS)->work += work;
}

static double work_at(const Runner *runner, uint32_t size) {
    return (double)runner->work * pow(runner->growth, size - runner->size);
}

/* Growth that has just quickened seldom slows again. */
static double work_at_worst(const Runner *runner, uint32_t size) {
    return (double)runner->work *
           pow(fmax(runner->growth, runner->latest_growth), size - runner->size);
}

static double outlook(const Race *race, Tactic tactic) {
    const Runner *runner = &race->runners[tactic];
    return work_at(runner, MIN(runner->size + SIZES_FORESEEN, race->room)) *
           (tactics[tactic].is_late ? LATE_HANDICAP : 1) /
           (tactic == TACTIC_PLAIN ? LEAST_GAIN : 1);
}

static double next_heat_work(const Race *race) {
    double work = 0;
    for (const Runner *runner = race->runners; runner < race->runners + TACTIC_COUNT; runner++)
        work += runner->is_out || !runner->size ? 0 : work_at(runner, race->size);
    return work;
}

/* Some costs, such as that of deciding conditions early, come at once and may hardly grow. So a
 * tactic stays in, however far behind, for as long as it gains on the best. */
static uint64_t allowance(const Race *race, Tactic tactic, Tactic best) {
    const Runner *runner = &race->runners[tactic];
    if (!runner->size)
        return tactic == TACTIC_PLAIN ? FIRST_ALLOWANCE * tuning.race_trifle : 0;
    if (best == TACTIC_COUNT)
        return 0;
    const Runner *ahead = &race->runners[best];
    return (uint64_t)((double)runner->work *
                      pow(fmax(ahead->growth, ahead->latest_growth), race->size - runner->size));
}

static bool is_outrun(const Race *race, Tactic tactic, Tactic best) {
    const Runner *runner = &race->runners[tactic], *early = &race->runners[tactics[tactic].early],
                 *ahead = &race->runners[best];
    if (tactics[tactic].is_late && !early->is_out && race->size > FIRST_SIZE &&
        LEAST_GAIN * (double)runner->work > (double)early->work)
        return true;
    return race->size >= TELLING_SIZE && runner->work > ahead->work &&
           runner->latest_growth > ahead->latest_growth &&
           outlook(race, tactic) > outlook(race, best);
}

/* The leader runs first, and the fastest so far sets the pace. */
static void run_heat(Race *race) {
    Tactic best = TACTIC_COUNT;
    uint64_t pace = tuning.race_lag * (uint64_t)next_heat_work(race) + 8 * tuning.race_head_start;
    for (unsigned turn = 0; turn < TACTIC_COUNT; turn++) {
        Tactic tactic = (Tactic)((race->leader + turn) % TACTIC_COUNT);
        const Runner *runner = &race->runners[tactic];
        if (!runner->is_out)
            run(race, tactic, MAX(pace, allowance(race, tactic, best)));
        if (runner->is_out)
            continue;
        if (best == TACTIC_COUNT || outlook(race, tactic) < outlook(race, best))
            best = tactic;
        pace = MIN(pace, tuning.race_lag * runner->work + tuning.race_head_start);
    }
    /* A late tactic is judged while its early form is still in. */
    for (unsigned tactic = TACTIC_COUNT; best != TACTIC_COUNT && tactic-- > 0;)
        race->runners[tactic].is_out |= tactic != best && is_outrun(race, (Tactic)tactic, best);
    race->leader = best == TACTIC_COUNT ? race->leader : best;
    race->size += 1 + race->size / 8;
}

static bool is_decided(const Race *race) {
    const Runner *leader = &race->runners[race->leader];
    /* The two that decide links as they are read soon show which is better. */
    bool has_rival = race->leader <= TACTIC_AS_READ && race->size <= 2 * FIRST_SIZE;
    bool is_contested = false;
    for (unsigned tactic = 0; tactic < TACTIC_COUNT; tactic++) {
        const Runner *rival = &race->runners[tactic];
        if (tactic == race->leader || rival->is_out)
            continue;
        /* Then the leader has been chosen on its growth alone. */
        bool is_ahead = LEAST_GAIN * (double)rival->work < (double)leader->work;
        has_rival |= is_ahead || MAX(tactic, race->leader) > TACTIC_AS_READ;
        is_contested |= is_ahead || LEAST_APPROACH * rival->latest_growth < leader->latest_growth;
    }
    double total = (double)race->spent + next_heat_work(race);
    /* The first heats are short, and say little. So the longer the race, the smaller its part. */
    double share = fmin((double)tuning.race_share, total / (double)tuning.race_trifle);
    share = fmax(1, share / (is_contested ? CONTEST_FACTOR : 1));
    if (race->spent > tuning.race_trifle)
        share *= race->parts;
    return !has_rival || race->size + SIZES_SPARED > race->room ||
           total > (double)tuning.race_work ||
           (leader->size > FIRST_SIZE + 1 &&
            (leader->work < tuning.race_easy_work * leader->found ||
             total * share > work_at_worst(leader, race->room)));
}

bool race_advance(Race *race, uint64_t work) {
    do {
        if ((double)race->spent + next_heat_work(race) > (double)work)
            return false;
        run_heat(race);
    } while (!is_decided(race));
    race->context->survey->tactic = race->leader;
    TRACE("after %" PRIu64 " of work, the race goes to the tactic `%s`", race->spent,
          tactics[race->leader].name);
    return true;
}
