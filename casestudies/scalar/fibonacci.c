uint64_t fibonacci(uint64_t n) {
    if (n < 1)
        return 0;
    if (n == 1)
        return 1;
    return fibonacci(n - 1) + fibonacci(n - 2);
}

uint64_t main() {
    uint64_t n;
    interval(&n, 0, 20, 1);
    return fibonacci(n);
}
