/* All that a C* file may use without declaring it. It includes nothing, because such programs take
 * names from the standard headers for their own. */
typedef unsigned long uint64_t;

uint64_t *malloc(uint64_t size);
void interval(uint64_t *place, uint64_t low, uint64_t high, uint64_t step);
