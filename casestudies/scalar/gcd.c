uint64_t gcd(uint64_t a, uint64_t b) {
    if (a == 0)
        return b;
    if (b == 0)
        return a;
    if (a < b)
        return gcd(a, b - a);
    if (a > b)
        return gcd(a - b, b);
    return a;
}

uint64_t main() {
    uint64_t a;
    uint64_t b;
    interval(&a, 0, 25, 1);
    interval(&b, 0, 25, 1);
    return gcd(a, b);
}
