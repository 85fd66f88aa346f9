#include "solver/heap/search.h"
#include "support/span.h"

#include <string.h>

bool search_can_split(const Search *search) {
    const Fork *oldest = search->forks.items;
    return search->forks.count > 1 && !oldest->may_repeat && !oldest->is_existential;
}

void search_split(Search *search, bool is_later) {
    Fork *forks = search->forks.items;
    size_t end = forks[1].first;
    Span share = span_share((Span){forks[0].next, end}, is_later);
    /* A fork's answers end where the next fork's begin. */
    size_t count = share.end - share.next;
    uint64_t *answers = search->answers.items;
    forks[0].next = end - count;
    memmove(answers + forks[0].next, answers + share.next, count * sizeof *answers);
    if (is_later) {
        search->forks.count = 1;
        search->answers.count = end;
        search->must_backtrack = true;
    } else if (!count) {
        memmove(forks, forks + 1, --search->forks.count * sizeof *forks);
    }
}
