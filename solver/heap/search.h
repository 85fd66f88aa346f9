/* Finds, one after another, the completions of a partial input that the invariants accept.
 *
 * The invariants run on a machine of their own. Each decision that it needs is a fork, and a
 * rejection backtracks in place. A completion leaves open the links that do not matter. */
#pragma once

#include "solver/heap/context.h"
#include "solver/heap/phases.h"
#include "solver/heap/tactic.h"

typedef enum {
    PURPOSE_QUERY,
    PURPOSE_EXAMPLE,    /* What it finds does not depend on earlier searches. */
    PURPOSE_INDEX,      /* An unknown answer leaves no gap: the index is merely given up. */
    PURPOSE_SELF_CHECK, /* Its own completions are not checked. */
    PURPOSE_STRUCTURES, /* Settles all that tells structures apart, as `generate` counts them. */
} Purpose;

typedef enum { SEARCH_FOUND, SEARCH_EXHAUSTED, SEARCH_PAUSED, SEARCH_UNKNOWN } SearchResult;

typedef enum { FORK_LINK, FORK_EQUALS, FORK_TERM, FORK_CHOICE } ForkKind;

typedef struct {
    ForkKind kind;
    uint32_t slot;
    Term term;
    Address address;
    Site *site; /* Where the invariants asked it, or NULL. */
    bool is_proposal;
} Question;

/* An open condition, on one object's scalars, that any accepting run tests. */
typedef struct {
    uint32_t holder;
    Term condition;
} PendingSplit;

/* One run of the invariants: see passes.c. */
typedef struct {
    PassKind kind;
    uint32_t link;                  /* The one or the latest that it decides, or NO_SLOT. */
    uint32_t last_skipped;          /* Or NO_SLOT. */
    size_t met_count;               /* When it began, or in a spine came to `link`. */
    size_t log_size, first_skipped; /* When it began. */
    MemoryMark memory;
} Pass;

/* What holds on the way to here, and a backtrack puts back. */
typedef struct {
    bool is_accepted;     /* The invariants have returned. */
    bool is_existential;  /* Forks from here tell no structures apart, so one success is enough. */
    bool may_repeat;      /* They may lead to the same structure. */
    bool is_in_part;      /* The context's, whatever follows. */
    bool has_looked_full; /* Ahead, since the pools ran out. */
    uint32_t part_link;   /* On which the input's place in the part last hung, or NO_SLOT. */
    uint64_t
        proposed; /* The variables of the conditions that were decided early, as variable_bit. */
    size_t scalar_forks;
} BranchState;

typedef struct {
    Question question;
    Pass pass;
    size_t first, next; /* In `answers`. Its last is the top while it is the latest fork. */
    BranchState branch;
    size_t pending_splits, skipped, phase_trail;
    MachineMark machine;
    PathMark path;
    size_t log;
} Fork;

/* The objects that a focused search decides. Zeroed: the search is not focused. */
typedef struct {
    const Shape *shapes[2];
    size_t first_new; /* And those met from this position on. */
} Focus;

typedef struct {
    const HeapContext *context;
    Purpose purpose;
    Input *input;
    PathSolver *path;
    RunVariables symbols;
    Machine *machine;
    SiteTable sites;
    struct Survey *survey; /* NULL until the machine runs its code. */
    Focus focus;
    Tactic tactic;
    bool spares_forecasts; /* For now, whatever the tactic. */
    Pass pass;
    Phases phases;
    STACK(uint32_t) skipped; /* The open links that passes went by, each once for a pass. */
    STACK(Fork) forks;
    ValueList answers;
    MachineMark machine_start;
    PathMark path_start;
    size_t log_start;
    size_t first_condition; /* Those before it in the log do not count. */
    BranchState branch;
    bool must_backtrack;
    bool is_lost; /* The input's own conditions could not be decided. */
    bool is_cut;  /* A run that forked on and on was passed over, at `cut_at`. */
    Location cut_at;
    bool has_looked;        /* Ahead, from the decision that the machine stands on. */
    PartBackOff *back_offs; /* Of the latest fork, by part of a look; or NULL. */
    Site *alias_site;       /* Where the latest fork chose an alias, or NULL. */
    struct Probe *probe;    /* While one runs. */
    RunVariables probed;    /* Its variables. */
    STACK(PendingSplit) pending_splits;
    bool is_overlooked;     /* Scratch space. */
    bool wants_pool_object; /* Accept only inputs that use a pool. Set it after search_start. */
    uint64_t events;
    uint64_t paid_in;             /* Its work when it last counted towards forecasts. */
    uint64_t rejections;          /* Runs of the invariants that did not accept. */
    struct SelfCheck *self_check; /* Made when first needed. */
} Search;

Search *search_new(const HeapContext *context, Input *input, Purpose purpose);
void search_free(Search *search);

/* Starts from the input as it is, with its guards and the conditions from `first_condition` on. */
void search_start_at(Search *search, size_t first_condition);

/* The same, with all its conditions or none. */
static inline void search_start(Search *search, bool is_exact) {
    search_start_at(search, is_exact ? 0 : search->input->log.count);
}

/* Right after search_start, which takes the tactic that has won the latest race. */
void search_use_tactic(Search *search, Tactic tactic);

/* Right after search_start: decide only the objects of the shapes that `last` joins, and new
 * objects, and skip whatever depends on others, as a lookahead does. Then SEARCH_EXHAUSTED still
 * means that there is no completion, but nothing else means anything. */
void search_focus(Search *search, const Record *last);

/* After a completion: passes over all others that share its first `log_size` records. Returns
 * whether there could have been any. */
bool search_skip_variants(Search *search, size_t log_size);

/* Goes on until the next completion, which is then in the input and in `path`, or until
 * search_work() passes `work_limit`. */
SearchResult search_next(Search *search, uint64_t work_limit);

/* Two copies of a search can divide what is left, if that parts no completions that may be the same
 * structure. One calls search_split with `is_later` and the other without. */
bool search_can_split(const Search *search);
void search_split(Search *search, bool is_later);

/* A search can also give the answers that its oldest fork has left to any other, as partial inputs:
 * the log up to that fork, and one of the records that the second function appends. */
bool search_can_give_away(const Search *search);
void search_oldest_answers(const Search *search, RecordList *answers);
void search_drop_oldest_fork(Search *search);

/* Starts from such an input, as if it had made all the decisions in it itself. */
void search_take_over(Search *search);

/* Puts the input back as search_start found it. */
void search_stop(Search *search);

/* Effort so far, in about the time of one instruction. */
static inline uint64_t search_work(const Search *search) {
    return search->machine->work + search->phases.work + 16 * search->events;
}

static inline bool search_asked_scope(const Search *search) {
    return search->machine->asked_scope || search->phases.asked_scope;
}

static inline Answer answer_of_search(SearchResult result) {
    if (result == SEARCH_FOUND)
        return ANSWER_YES;
    return result == SEARCH_EXHAUSTED ? ANSWER_NO : ANSWER_UNKNOWN;
}

/* Notes where the machine's fault makes an invariant reject a candidate. */
void note_rejection(RemarkList *notes, const Machine *machine);

/* Why a run that forks on and on is given up, as a malloc block. */
char *many_forks_message(const char *subject, int limit);

/* Why a path solver's answer was unknown, as a malloc block. */
char *unknown_answer_message(bool had_many_values);

/* Conditions whose bits have nothing in common share no variable. */
static inline uint64_t variable_bit(const Terms *terms, Term variable) {
    return 1ULL << term_node(terms, variable)->value % 64;
}
