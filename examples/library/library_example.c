/* Uses lazyheap as a library.
 *     cc library_example.c $(pkg-config --cflags --libs lazyheap) && ./a.out tree.c */
#include <inttypes.h>
#include <lazyheap_api.h>
#include <stdio.h>
#include <stdlib.h>

enum { SCOPE = 3 };

static void require(lazyheap_status status) {
    if (status != LAZYHEAP_OK) {
        fprintf(stderr, "%s\n", lazyheap_error());
        exit(EXIT_FAILURE);
    }
}

static bool print_structure(void *stream, const char *structure) {
    return fprintf(stream, "%s\n", structure) > 0;
}

static void complete(const lazyheap_program *program, const char *title, const char *partial) {
    char *witness;
    require(lazyheap_solve(program, SCOPE, partial, &witness));
    printf("%s: %s\n", title, witness ? witness : "no valid tree");
    free(witness);
}

int main(int argc, char **argv) {
    const char *files[] = {argc > 1 ? argv[1] : "tree.c", NULL};
    lazyheap_program *program;
    require(lazyheap_load(&(lazyheap_sources){.files = files}, &program));

    uint64_t count;
    require(lazyheap_enumerate(program, SCOPE, print_structure, stdout, &count));
    printf("%" PRIu64 " trees\n", count);

    complete(program, "two children",
             "{\"objects\": {\"tree\": {\"root\": \"a\"},"
             " \"a\": {\"left\": \"b\", \"right\": \"c\"}, \"b\": {}, \"c\": {}}}");
    complete(program, "a cycle",
             "{\"objects\": {\"tree\": {\"root\": \"a\"}, \"a\": {\"left\": \"a\"}}}");

    char *summary;
    require(lazyheap_summarize(program, "larger", NULL, &summary));
    puts(summary);
    free(summary);

    lazyheap_unload(program);
    return EXIT_SUCCESS;
}
