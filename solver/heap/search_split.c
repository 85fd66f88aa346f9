/* The share is half of what the oldest fork has left, which is likely the most work. */
#include "solver/heap/search.h"

#include <string.h>

bool search_can_split(const Search *search) {
    const Fork *oldest = search->forks.items;
    return search->forks.count > 1 && !oldest->may_repeat && !oldest->is_existential;
}

void search_split(Search *search, bool takes_share) {
    Fork *forks = search->forks.items;
    size_t end = forks[1].first, middle = (forks[0].next + end + 1) / 2;
    if (takes_share) {
        search->forks.count = 1;
        search->answers.count = middle;
        search->must_backtrack = true;
    } else if (middle < end) {
        forks[0].next = middle;
    } else {
        memmove(forks, forks + 1, --search->forks.count * sizeof *forks);
    }
}
