/* A check that ran out of time on trees would be far quicker with `own` links. They are an
 * assumption, so they are only ever suggested. */
#pragma once

#include "analyses/check/check.h"

/* If the entry's invariant recurses, and every valid input of a few objects is a tree, adds a note
 * with the line for the finitization. */
void advise_own_links(const Finitization *finitization, const Settings *settings,
                      CheckResult *result, EntryResult *entry);
