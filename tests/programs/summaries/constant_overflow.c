// RUN: summarize %s --entry set_top_bit
// OUTPUT: result = x | INT_MIN
// OUTPUT: assumes that signed arithmetic wraps
// ABSENT: aborts
int set_top_bit(int x) {
    return x | (1 << 31);
}
