/* Things that a report should say, each once. */
#pragma once

#include "machine/program/program.h"

typedef struct {
    char *message;
    Location location; /* Its file is NULL if it has no place. */
} Remark;

typedef STACK(Remark) RemarkList;

static inline bool same_line(Location a, Location b) {
    return a.file == b.file && a.line == b.line;
}

bool remarks_mention(const RemarkList *remarks, Location location);

/* Takes over `message`, a malloc block. */
void remarks_add(RemarkList *remarks, Location location, char *message);

/* Moves all of `from` into `to`. */
void remarks_move(RemarkList *to, RemarkList *from);
void remarks_free(RemarkList *remarks);
