#include "machine/program/remarks.h"

#include <string.h>

bool remarks_mention(const RemarkList *remarks, Location location) {
    FOR_EACH (remark, *remarks)
        if (same_line(remark->location, location))
            return true;
    return false;
}

void remarks_add(RemarkList *remarks, Location location, char *message) {
    FOR_EACH (remark, *remarks) {
        if (same_line(remark->location, location) && strcmp(remark->message, message) == 0) {
            free(message);
            return;
        }
    }
    PUSH(*remarks, (Remark){message, location});
}

void remarks_move(RemarkList *to, RemarkList *from) {
    FOR_EACH (remark, *from)
        remarks_add(to, remark->location, remark->message);
    STACK_FREE(*from);
}

void remarks_free(RemarkList *remarks) {
    FOR_EACH (remark, *remarks)
        free(remark->message);
    STACK_FREE(*remarks);
}
