/* Says where the time of a run that was stopped went, and what would help. */
#pragma once

#include "analyses/check/check.h"

/* From the open profile. Its message is NULL if too little time has passed to tell. `bound` names
 * one that could be lowered to have fewer paths, or is NULL. */
Remark stall_diagnose(const Counters *counters, const char *bound, bool skips_calls);

/* Adds the link that has many numbers among its targets, if there is one. */
void stall_blame_numbers(Remark *diagnosis, const InputSpace *space);

/* For the entry whose verdict is about the stopped run: puts the diagnosis into its gap. This
 * and the next take over the diagnosis's message. */
void stall_explain_gap(EntryResult *entry, Remark diagnosis);

/* For an entry that keeps the verdict of an earlier run. Does nothing unless this one was stopped.
 */
void stall_note_unfinished(EntryResult *entry, int scope, Remark diagnosis);

/* The same, if the inputs of the next scope are past a limit. */
void stall_note_too_large(EntryResult *entry, int scope, const char *cause);
