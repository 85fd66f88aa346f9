/* What the parts of the search share. */
#pragma once

#include "machine/run/speculation.h"
#include "solver/heap/search.h"
#include "solver/heap/survey.h"
#include "support/tuning.h"

typedef enum {
    PROGRESS_ON,
    PROGRESS_OPEN, /* Both outcomes are alive. */
    PROGRESS_REJECTED,
    PROGRESS_FOUND,
    PROGRESS_UNKNOWN,
} Progress;

/* In instructions: a speculative run may be going round a cycle. */
static inline uint64_t lookahead_budget(const Search *search) {
    return tuning.lookahead_steps + tuning.lookahead_steps_per_object * search->input->met.count;
}

/* forks.c */

/* Takes the first of the search's answers from `first` on, and keeps the others for later. */
Progress fork_on(Search *search, const Question *question, size_t first);
Progress fork_on_bit(Search *search, const Question *question, bool first_answer);
Progress backtrack(Search *search);
void drop_fork(Search *search);
/* Records the gap of a run that forked on and on. */
Progress give_up_cut_run(Search *search);

/* forced.c */

/* Settles the machine's EVENT_CONDITION or EVENT_LINK_EQUALS if at most one outcome can accept. */
Progress settle_if_forced(Search *search, const Site *site);

/* For a condition that every accepting run has, or 0. */
Progress search_assume(Search *search, Term condition);
Progress search_bind(Search *search, uint32_t slot, Address value);
Progress search_equate(Search *search, uint32_t slot, Address value, bool is_equal);

/* Records a gap at the machine's place. Takes over `message`. */
Progress search_give_up(Search *search, char *message);
Progress search_give_up_at(Search *search, Location location, char *message);

/* alternatives.c */

/* Appends to the search's answers what the link can be, less what the machine's next steps reject.
 */
void list_link_values(Search *search, uint32_t slot, const Site *site);

/* aliases.c */

/* Whether the value leads to an object that has been met. */
bool is_alias(const Input *input, Address value);

/* Probes the link that the machine asks for, and takes aliases out of its answers from `first` on.
 * If several are left, sets `sibling` to a link of the same object that the probe had to leave
 * open, and that may be null; and else to NO_SLOT. */
Progress drop_aliases(Search *search, uint32_t slot, size_t first, size_t *dropped,
                      uint32_t *sibling);

/* Shows the search's probe the machine's event. Returns whether the machine can run again. */
bool probe_takes_event(Search *search, const Site *site);
/* Whether it has no alias left to refute. */
bool probe_is_over(const Search *search);

/* lookahead.c */

/* Bit 0 stands for the search's own machine, and bit n for the nth later phase. */
typedef unsigned LookParts;

typedef struct {
    SpeculationMark machine;
    PathMark path;
    size_t log_size;
} TrialMark;

/* A trial is a look under some assumption, so nothing that it forces is kept. */
void begin_trial(Search *search, TrialMark *mark);
/* Runs on, and proposes nothing. */
Progress look_blindly(Search *search);
void end_trial(Search *search, const TrialMark *mark);

/* Goes past the instruction that a speculative run cannot carry out, or returns PROGRESS_OPEN. */
Progress go_past(Search *search, const Site *site);

/* Runs the rest of the invariants past what is still open, keeping whatever they force. Sets
 * `condition` to an open condition that they will surely test and that is worth deciding first, or
 * 0; and `link` likewise to an open link, or NO_SLOT. */
Progress look_ahead(Search *search, LookParts parts, Term *condition, uint32_t *link);

/* For MachineOptions: it proves a cycle rejected where a loop only ends by counting up to a scalar.
 */
bool take_only_side(void *context);

/* passes.c */

void begin_first_pass(Search *search, Tactic tactic);
void begin_next_pass(Search *search);
void resume_pass(Search *search, const Pass *pass);
/* Whether a speculative pass leaves the machine's question open. */
bool pass_skips_event(Search *search);

/* obligations.c */

typedef enum {
    OBLIGATION_NONE,
    OBLIGATION_TELLING,
    OBLIGATION_EXISTENTIAL,
    OBLIGATION_HOPELESS
} Obligation;

/* Whether all completions lie outside the context's part of the inputs. */
bool has_left_part(Search *search);

/* What must still be decided of an input that the invariants have accepted. */
Obligation next_obligation(Search *search, Question *question);
