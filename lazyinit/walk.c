#include "lazyinit/walk.h"

#include "support/stop.h"

enum { PATHS_PER_CLOCK_READ = 64 };
static const double progress_interval = 0.2;

typedef struct {
    ExplorerMark mark;
    size_t first,
        next; /* In the list of choices, which ends with its own while it is the latest. */
} Branching;

typedef struct {
    const Walk *walk;
    STACK(Branching) branchings;
    ChoiceList choices;
    uint64_t ends;
    double next_progress;
} Descent;

static Step run_to_end(Descent *descent) {
    Explorer *explorer = descent->walk->explorer;
    ChoiceList *choices = &descent->choices;
    Step step;
    while ((step = explorer_run(explorer)) == STEP_DECISION) {
        size_t first = choices->count;
        explorer_choices(explorer, choices);
        if (choices->count == first || stop_reason) {
            choices->count = first;
            return STEP_DROPPED;
        }
        if (choices->count == first + 1)
            choices->count = first;
        else
            PUSH(descent->branchings, (Branching){explorer_mark(explorer), first, first + 1});
        explorer_take(explorer, choices->items[first]);
    }
    return step;
}

static bool take_next_choice(Descent *descent) {
    if (!descent->branchings.count)
        return false;
    Explorer *explorer = descent->walk->explorer;
    Branching *branching = &TOP(descent->branchings);
    explorer_undo(explorer, branching->mark);
    explorer_take(explorer, descent->choices.items[branching->next++]);
    if (branching->next == descent->choices.count) {
        explorer_release(explorer, branching->mark);
        descent->choices.count = POP(descent->branchings).first;
    }
    return true;
}

static void tell_observer(Descent *descent, bool ended_well) {
    const Walk *walk = descent->walk;
    const CheckOptions *observer = walk->observer;
    if (ended_well && observer->on_path) {
        Example *example = explorer_example(walk->explorer);
        if (example)
            observer->on_path(observer->context, example);
        example_free(example);
    }
    if (observer->on_progress && ++descent->ends % PATHS_PER_CLOCK_READ == 0 &&
        clock_seconds() > descent->next_progress) {
        observer->on_progress(observer->context, walk->space, &walk->findings->counters);
        descent->next_progress = clock_seconds() + progress_interval;
    }
}

void walk_paths(const Walk *walk) {
    Descent descent = {.walk = walk};
    Findings *findings = walk->findings;
    ExplorerMark root = explorer_mark(walk->explorer);
    do {
        Step step = run_to_end(&descent);
        size_t failures = findings->failures.count;
        bool is_path = explorer_conclude(walk->explorer, step);
        if (is_path && walk->observer && walk->observer->on_path_end)
            walk->observer->on_path_end(walk->observer->context, walk->explorer);
        if (walk->observer)
            tell_observer(&descent,
                          is_path && step == STEP_FINISHED && failures == findings->failures.count);
        if (stop_reason) {
            remarks_add(&findings->gaps, (Location){0}, xstrdup(stop_description()));
            break;
        }
    } while ((walk->keep_going || !findings->failures.count) && take_next_choice(&descent));
    explorer_undo(walk->explorer, root);
    explorer_release(walk->explorer, root);
    STACK_FREE(descent.branchings);
    STACK_FREE(descent.choices);
}
