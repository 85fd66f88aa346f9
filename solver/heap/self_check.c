#include "solver/heap/self_check.h"

#include "support/diagnostics.h"
#include "support/tuning.h"

/* The plain search counts and reports into these, so that the real results stay as they are. */
typedef struct SelfCheck {
    HeapContext context;
    HeapStatistics statistics;
    PathStatistics path_statistics;
    RemarkList gaps, notes;
    Search *plain;
} SelfCheck;

static Search *plain_search_beside(Search *search) {
    if (search->self_check)
        return search->self_check->plain;
    SelfCheck *check = search->self_check = xcalloc(1, sizeof *check);
    check->context = *search->context;
    check->context.disabled = ALL_PRUNING;
    check->context.statistics = &check->statistics;
    check->context.path_statistics = &check->path_statistics;
    check->context.gaps = &check->gaps;
    check->context.notes = &check->notes;
    return check->plain = search_new(&check->context, search->input, PURPOSE_SELF_CHECK);
}

static Answer answer_plainly(Search *search, size_t first_condition) {
    Search *plain = plain_search_beside(search);
    search_start_at(plain, first_condition);
    SearchResult result = search_next(plain, search_work(plain) + tuning.self_check_work);
    search_stop(plain);
    /* In one fixed layout, objects are not interchangeable as the techniques take them to be. */
    if (search->context->bounds && has_layout_bound(search->context->bounds))
        return ANSWER_UNKNOWN;
    if (result == SEARCH_PAUSED)
        remarks_add(search->context->notes, (Location){0},
                    xstrdup("--self-check passed over queries that take the plain search too long; "
                            "raise the limit with --tune self_check_work=N"));
    return answer_of_search(result);
}

void self_check_answer(Search *search, bool is_exact, Answer answer) {
    Answer plain = answer == ANSWER_UNKNOWN
                       ? answer
                       : answer_plainly(search, is_exact ? 0 : search->input->log.count);
    if (plain != answer && plain != ANSWER_UNKNOWN)
        internal_error("in %s, the heap solver found %s completion where the plain search found %s",
                       search->context->layout->space->entry->name,
                       answer == ANSWER_YES ? "a" : "no", plain == ANSWER_YES ? "one" : "none");
}

void self_check_completion(Search *search) {
    if (search->purpose == PURPOSE_SELF_CHECK)
        return;
    Search *plain = plain_search_beside(search);
    uint64_t before = plain->rejections;
    Answer answer = answer_plainly(search, search->first_condition);
    if (search->context->bounds && has_layout_bound(search->context->bounds))
        return;
    /* An invariant that makes choices of its own may reject on some of them. */
    if (answer == ANSWER_NO || (plain->rejections > before && !search->machine->draws.count))
        internal_error("in %s, the invariants reject a completion that the heap solver found",
                       search->context->layout->space->entry->name);
}

void self_check_free(SelfCheck *check) {
    if (!check)
        return;
    search_free(check->plain);
    remarks_free(&check->gaps);
    remarks_free(&check->notes);
    free(check);
}
