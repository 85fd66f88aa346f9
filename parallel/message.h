/* A worker's results as bytes. Pointers to what existed before the first fork, such as the program
 * and the input space, are the same in every process, and travel as they are. */
#pragma once

#include "parallel/worker_pool.h"

typedef STACK(char) Message;

void message_append(Message *message, const void *bytes, size_t size);

/* Leaves out the failures before `first_failure`. */
Message message_pack(const Results *results, size_t first_failure);

bool message_has_failure(const Message *message);

/* Of two failures of one kind and place, the results keep the one that they have. */
void message_add_to(const Message *message, Results *results);
