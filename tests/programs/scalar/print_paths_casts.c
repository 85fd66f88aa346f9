// RUN: check %s --scope 1 --print-paths
// OUTPUT: if (long)x * 3 >= 4000000001
// OUTPUT: if u < 7
// OUTPUT: if (unsigned)x < u
int check_casts(int x, unsigned u) {
    if ((long)x * 3 > 4000000000)
        return 1;
    if (u < 7)
        return 2;
    if ((unsigned)x < u)
        return 3;
    return 0;
}
