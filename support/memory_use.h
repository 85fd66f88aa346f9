/* The bytes that a process has in memory, or 0 if it is gone. */
#pragma once

#include <stddef.h>
#include <sys/types.h>

size_t memory_resident(pid_t process);

/* A page that n processes share counts for 1/n. It takes time in proportion to the answer. */
size_t memory_proportional(pid_t process);
