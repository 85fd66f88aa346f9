#include "tests/support/grammar.h"

#include "support/diagnostics.h"

#include <ctype.h>
#include <string.h>

Features draw_features(TermSource *random, const char *letters, unsigned odds) {
    Features features = 0;
    for (; *letters; letters++)
        features |= draw_below(random, odds) == 0 ? FEATURE(*letters) : 0;
    return features;
}

/* The production without its conditions, or NULL if one is not met. */
static const char *if_usable(const char *production, Features features) {
    for (; production[0] == '?'; production += 2)
        if (!(features & FEATURE(tolower(production[1]))) != !islower(production[1]))
            return NULL;
    return production;
}

static const char *draw_production(GrammarWriter *writer, char name, unsigned depth) {
    const GrammarRule *rule = writer->rules;
    while (rule->name && rule->name != name)
        rule++;
    unsigned end = depth >= writer->deepest && rule->leaves ? rule->leaves : MOST_PRODUCTIONS;
    unsigned count = 0;
    const char *usable[MOST_PRODUCTIONS];
    for (unsigned i = 0; i < end && rule->productions[i]; i++)
        if ((usable[count] = if_usable(rule->productions[i], writer->features)))
            count++;
    if (!count)
        internal_error("the grammar has no production for %c", name);
    return usable[draw_below(&writer->random, count)];
}

/* From the start of a line, to the text of the first one that is usable. */
static const char *usable_line(const char *text, Features features) {
    while (!if_usable(text, features))
        text += strcspn(text, "\n") + 1;
    return if_usable(text, features);
}

static void expand(GrammarWriter *writer, FILE *stream, const char *text, unsigned depth) {
    for (; *text; text++) {
        if (*text == '$') {
            expand(writer, stream, draw_production(writer, *++text, depth), depth + 1);
        } else if (*text == '`') {
            const char **style = &writer->styles[(unsigned char)*++text];
            if (!*style)
                *style = draw_production(writer, *text, 0);
            expand(writer, stream, *style, depth);
        } else if (*text == '@') {
            fprintf(stream, "%u", writer->number);
        } else {
            fputc(*text, stream);
            if (*text == '\n')
                text = usable_line(text + 1, writer->features) - 1;
        }
    }
}

void grammar_write(GrammarWriter *writer, FILE *stream, const char *text) {
    expand(writer, stream, text, 0);
}
