#include "report/analyses/sampling.h"

#include "report/heaps/heap.h"
#include "report/verdicts/text.h"

#include <string.h>

enum { MAX_PRINTED_CONDITIONS = 12 };

char *measure_text(const json_t *document) {
    const char *inside = text_at(document, "inside");
    return xformat("%s%s%s%s", text_at(document, "unit"), *inside ? " inside " : "", inside,
                   json_object_get(document, "weights") ? " times inputs" : "");
}

char *search_text(const json_t *document) {
    const char *search = text_at(document, "search");
    if (strcmp(search, search_names[SEARCH_EXHAUSTIVE]) == 0)
        return xstrdup(search);
    return xformat("%s, seed %lld", search, integer_at(document, "seed"));
}

char *turn_text(const TurnInfo *turn) {
    const Function *function = turn->site.function;
    if (!function)
        return xformat("argument choice %u", turn->index + 1);
    const Instruction *instruction = turn->site.instruction;
    uint32_t line = function->locations[instruction - function->code].line;
    if (turn->site.is_branch)
        return xformat(
            "line %u to %u", line,
            function->locations[instruction->targets[turn->index != turn->site.is_negated]].line);
    return xformat("line %u choice %u", line, turn->index + 1);
}

static void print_reward(FILE *stream, const char *before, const json_t *holder, const char *key) {
    char *text = reward_text(number_at(holder, key));
    fprintf(stream, "%s%s", before, text);
    free(text);
}

static void print_statistics(FILE *stream, const json_t *document) {
    char *measure = measure_text(document);
    print_reward(stream, flag_at(document, "exhausted") ? "Worst cost: " : "Worst cost: at least ",
                 document, "best_cost");
    long long count = integer_at(document, "best_count");
    fprintf(stream, " %s\n  first at sample %lld (%.3f s), and met %lld time%s\n", measure,
            integer_at(document, "best_sample"), number_at(document, "best_seconds"), count,
            count == 1 ? "" : "s");
    free(measure);
    print_reward(stream, "  least ", document, "least_cost");
    print_reward(stream, ", mean ", document, "mean_cost");
    print_reward(stream, ", deviation ", document, "deviation");
    const json_t *weights = json_object_get(document, "weights");
    if (weights) {
        print_reward(stream, "\n  that path costs ", weights, "best_cost");
        print_reward(stream, " and has ", weights, "best_inputs");
        print_reward(stream, " inputs\n  the paths drawn have ", weights, "inputs");
        print_reward(stream, " inputs, whose mean cost is ", weights, "mean_cost");
        fputs(flag_at(weights, "exact") ? " (exact counts)" : " (the counts are estimates)",
              stream);
    }
    fputc('\n', stream);
    if (number_at(document, "best_cost") == 0 &&
        strcmp(text_at(document, "reward"), reward_names[REWARD_DECISIONS]) == 0)
        fputs("  no path compares symbolic data: try --reward branches or --reward instructions\n",
              stream);
}

void print_sample_outcome(FILE *stream, const json_t *document) {
    long long samples = integer_at(document, "samples");
    if (samples)
        print_statistics(stream, document);
    fprintf(stream, "%lld sample%s in %.3f s (%.0f a second); stopped because %s", samples,
            samples == 1 ? "" : "s", number_at(document, "seconds"),
            number_at(document, "samples_per_second"), text_at(document, "stop_reason"));
    if (integer_at(document, "max_objects"))
        fprintf(stream, ", with inputs of at most %lld objects",
                integer_at(document, "max_objects"));
    fputs(".\n", stream);
    if (count_at(document, "failures"))
        return;
    fputs(flag_at(document, "exhausted")
              ? "Exhausted: every path within the bounds was drawn, and none fails.\n"
              : "Not exhausted: no sample failed, but other paths may cost more, or fail.\n",
          stream);
}

void print_worst_case(FILE *stream, const json_t *document) {
    const json_t *worst = json_object_get(document, "worst");
    if (json_object_get(worst, "input")) {
        fprintf(stream, "\nWorst input at scope %lld:\n", integer_at(document, "scope"));
        heap_print(stream, json_object_get(worst, "input"), 2);
    } else if (worst) {
        fputs("\nNo valid input was found for the costliest path.\n", stream);
    }
    size_t count = count_at(worst, "conditions");
    fputs(count ? "Its path's condition:\n" : "", stream);
    FOR_EACH_AT (condition, worst, "conditions")
        if (condition_index < MAX_PRINTED_CONDITIONS)
            fprintf(stream, "  %s\n", json_string_value(condition));
    if (count > MAX_PRINTED_CONDITIONS)
        fprintf(stream, "  and %zu more, which --json and --out give\n",
                count - MAX_PRINTED_CONDITIONS);
    if (*text_at(worst, "reproducer"))
        fprintf(stream, "Reproducer: %s\n", text_at(worst, "reproducer"));
    if (*text_at(worst, "picture"))
        fprintf(stream, "Picture: %s\n", text_at(worst, "picture"));
}

void print_sample(FILE *stream, const json_t *document) {
    FOR_EACH_AT (failure, document, "failures")
        print_failure(stream, failure);
    print_remarks(stream, document, "gaps", "incomplete");
    print_remarks(stream, document, "notes", "note");
    char *search = search_text(document);
    fprintf(stream, "%s at scope %lld (%s)\n", text_at(document, "entry"),
            integer_at(document, "scope"), search);
    free(search);
    print_sample_outcome(stream, document);
    fputs(flag_at(document, "exhausted") && count_at(document, "bounds") ? "Bounds:\n" : "",
          stream);
    FOR_EACH_AT (bound, document, "bounds")
        if (flag_at(document, "exhausted"))
            fprintf(stream, "  %s\n", json_string_value(bound));
    print_worst_case(stream, document);
    if (*text_at(document, "report"))
        fprintf(stream, "Report: %s\n", text_at(document, "report"));
}
