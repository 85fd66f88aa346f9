struct pair {
    long first;
    int second;
};

struct triple {
    long parts[3];
};
