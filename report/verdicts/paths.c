#include "report/verdicts/paths.h"

#include "report/heaps/heap.h"

#include <inttypes.h>

static void print_conditions(FILE *stream, Explorer *explorer) {
    TermList conditions = {0};
    explorer_conditions(explorer, &conditions);
    FOR_EACH (condition, conditions) {
        char *text = explorer_format(explorer, *condition);
        fprintf(stream, "  if %s\n", text);
        free(text);
    }
    STACK_FREE(conditions);
}

static void print_value_sets(FILE *stream, Explorer *explorer) {
    TermList variables = {0};
    explorer_variables(explorer, &variables);
    FOR_EACH (variable, variables) {
        char *name = explorer_variable_name(explorer, *variable);
        char *values = path_describe(explorer_path_solver(explorer), *variable,
                                     explorer_variable_is_signed(explorer, *variable));
        fprintf(stream, "  %s in %s\n", name, values);
        free(name);
        free(values);
    }
    STACK_FREE(variables);
}

static int compare_addresses(const void *a, const void *b) {
    Address x = ((const ExampleObject *)a)->address, y = ((const ExampleObject *)b)->address;
    return (x > y) - (x < y);
}

static void print_witness(const PathPrinter *printer, Explorer *explorer) {
    Example *example = explorer_example(explorer);
    fputs(example ? "  witness:\n" : "  no witness was found\n", printer->stream);
    if (!example)
        return;
    /* In this order the objects get the numbers that they have in the conditions. */
    qsort(example->objects.items + 1, example->objects.count - 1, sizeof(ExampleObject),
          compare_addresses);
    json_t *input = heap_input_json(printer->program, example);
    heap_print(printer->stream, input, 4);
    json_decref(input);
    example_free(example);
}

void print_path(PathPrinter *printer, Explorer *explorer) {
    fprintf(printer->stream, "Path %" PRIu64 "\n", ++printer->count);
    print_conditions(printer->stream, explorer);
    print_value_sets(printer->stream, explorer);
    print_witness(printer, explorer);
}
