#include "solver/heap/self_check.h"

#include "solver/heap/memo.h"
#include "support/diagnostics.h"
#include "support/tuning.h"

typedef struct SelfCheck {
    QuietContext quiet; /* So that the real results stay as they are. */
    Search *plain;
    Memo answers;  /* The plain search's, by query. */
    Memo too_long; /* The queries that it gave up on. */

    int64_t (*credit)[2]; /* By the slot bound last, plus 1, and by answer: see ask_plainly. */
} SelfCheck;

enum { FIRST_ATTEMPTS = 4, PASSED_PER_ATTEMPT = 64 };

static SelfCheck *check_beside(Search *search) {
    if (search->self_check)
        return search->self_check;
    SelfCheck *check = search->self_check = xcalloc(1, sizeof *check);
    quiet_context_init(&check->quiet, search->context);
    check->quiet.context.disabled = ALL_PRUNING;
    check->plain = search_new(&check->quiet.context, search->input, PURPOSE_SELF_CHECK);
    check->credit = xcalloc(search->input->layout->slots.count + 1, sizeof *check->credit);
    return check;
}

/* The same only for the very same decisions, in any order: it trusts no canonical form. */
static Fingerprint query_fingerprint(const Input *input, size_t first_condition) {
    Fingerprint print = {0};
    for (size_t i = 0; i < input->log.count; i++) {
        const Record *record = &input->log.items[i];
        if (record->kind == RECORD_BIND || record->kind == RECORD_EXCLUDE ||
            (record->kind == RECORD_CONDITION && i >= first_condition))
            print = fingerprint_include(print, (uint64_t)record->slot << 3 | record->kind,
                                        record->value);
    }
    return print;
}

/* In one fixed layout, objects are not interchangeable as the techniques take them to be. */
static bool is_in_one_layout(const Search *search) {
    return search->context->bounds && has_layout_bound(search->context->bounds);
}

/* A yes need only be true of some hash function, which another order of questions may rule out. */
static bool may_know_more_of_hashes(const Search *plain) {
    return path_has_met_hashes(plain->path);
}

static void note_passing_over(const Search *search) {
    remarks_add(search->context->notes, (Location){0},
                xstrdup("--self-check passed over queries that take the plain search too long; "
                        "raise the limit with --tune self_check_work=N"));
}

/* The check is not checked in turn. Only a completion with real hashes speaks against a no. */
static SearchResult search_plainly(Search *plain, size_t first_condition, Answer expected) {
    diagnostics.self_check = false;
    search_start_at(plain, first_condition);
    uint64_t limit = search_work(plain) + tuning.self_check_work;
    SearchResult result = search_next(plain, limit);
    while (result == SEARCH_FOUND && expected == ANSWER_NO && !path_is_surely_real(plain->path))
        result = search_next(plain, limit);
    search_stop(plain);
    diagnostics.self_check = true;
    return result;
}

static int64_t *credit_of_query(SelfCheck *check, const Input *input, Answer expected) {
    size_t at = input->log.count;
    while (at && input->log.items[at - 1].kind != RECORD_BIND)
        at--;
    return &check->credit[at ? input->log.items[at - 1].slot + 1 : 0][expected == ANSWER_YES];
}

/* Some links are read so late that the plain search refutes hardly any query about them in time.
 * So each answer earns its link an attempt that may fail, and so do many queries passed over. */
static SearchResult ask_plainly(SelfCheck *check, size_t first_condition, Answer expected) {
    const Input *input = check->plain->input;
    Fingerprint query = fingerprint_append(query_fingerprint(input, first_condition), expected);
    Answer known = memo_find(&check->answers, query);
    if (known != ANSWER_UNKNOWN)
        return known == ANSWER_YES ? SEARCH_FOUND : SEARCH_EXHAUSTED;
    if (memo_find(&check->too_long, query) == ANSWER_YES)
        return SEARCH_PAUSED;
    int64_t *credit = credit_of_query(check, input, expected);
    if (*credit <= -FIRST_ATTEMPTS * PASSED_PER_ATTEMPT) {
        ++*credit;
        return SEARCH_PAUSED;
    }
    SearchResult result = search_plainly(check->plain, first_condition, expected);
    if (result == SEARCH_PAUSED)
        memo_put(&check->too_long, query, ANSWER_YES);
    memo_put(&check->answers, query, answer_of_search(result));
    *credit += result == SEARCH_PAUSED ? -PASSED_PER_ATTEMPT : PASSED_PER_ATTEMPT;
    return result;
}

void self_check_answer(Search *search, bool is_exact, Answer answer) {
    if (answer == ANSWER_UNKNOWN)
        return;
    SelfCheck *check = check_beside(search);
    size_t no_conditions = search->input->log.count;
    /* A no that the links alone explain is shared by many paths. */
    if (is_exact && answer == ANSWER_NO &&
        ask_plainly(check, no_conditions, answer) == SEARCH_EXHAUSTED)
        return;
    SearchResult result = ask_plainly(check, is_exact ? 0 : no_conditions, answer);
    if (is_in_one_layout(search))
        return;
    if (result == SEARCH_PAUSED)
        note_passing_over(search);
    Answer plain = answer_of_search(result);
    if (plain != answer && plain != ANSWER_UNKNOWN &&
        !(answer == ANSWER_YES && may_know_more_of_hashes(check->plain)))
        internal_error("in %s, the heap solver found %s completion where the plain search found %s",
                       search->context->layout->space->entry->name,
                       answer == ANSWER_YES ? "a" : "no", plain == ANSWER_YES ? "one" : "none");
}

void self_check_completion(Search *search) {
    Search *plain = check_beside(search)->plain;
    uint64_t before = plain->rejections;
    SearchResult result = search_plainly(plain, search->first_condition, ANSWER_YES);
    if (is_in_one_layout(search))
        return;
    if (result == SEARCH_PAUSED)
        note_passing_over(search);
    /* An invariant that makes choices of its own may reject on some of them. */
    bool is_rejected =
        result == SEARCH_EXHAUSTED || (plain->rejections > before && !search->machine->draws.count);
    if (is_rejected && !may_know_more_of_hashes(plain))
        internal_error("in %s, the invariants reject a completion that the heap solver found",
                       search->context->layout->space->entry->name);
}

void self_check_free(SelfCheck *check) {
    if (!check)
        return;
    search_free(check->plain);
    memo_free(&check->answers);
    memo_free(&check->too_long);
    free(check->credit);
    quiet_context_free(&check->quiet);
    free(check);
}
