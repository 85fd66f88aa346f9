/* Any text, as a result file, through to its tables. */
#include "report/tables/evaluation.h"
#include "support/text.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size);
    Results results = {0};
    Evaluation evaluation = {0};
    TableList tables = {0};
    Error error = {0};
    if (results_parse(&results, "List-results.csv", text, &error) &&
        evaluation_arrange(&results, &evaluation, &error))
        evaluation_tables(&evaluation, &tables);
    TextBuffer buffer;
    FILE *stream = text_open(&buffer);
    FOR_EACH (table, tables) {
        table_put_markdown(stream, table);
        table_put_latex(stream, table);
        table_put_html(stream, table);
        table_free(table);
    }
    free(text_close(&buffer));
    STACK_FREE(tables);
    evaluation_free(&evaluation);
    results_free(&results);
    error_free(&error);
    free(text);
    return 0;
}
