#include "cli/cli.h"
#include "report/formats/json.h"
#include "report/tables/evaluation.h"

static json_t *table_json(const Table *table) {
    json_t *rows = json_array();
    for (size_t row = 0; row < table_row_count(table); row++) {
        json_t *cells = json_object();
        for (size_t column = 0; column < table->columns.count; column++) {
            char *heading = table_heading(table, column);
            json_object_set_new(cells, heading, json_string(table_cell(table, row, column)));
            free(heading);
        }
        json_array_append_new(rows, cells);
    }
    return json_pack("{ss so}", "title", table->title, "rows", rows);
}

static void print_tables_json(const TableList *tables, const PathList *written) {
    json_t *all = json_array(), *files = json_array();
    FOR_EACH (table, *tables)
        json_array_append_new(all, table_json(table));
    FOR_EACH (path, *written)
        json_array_append_new(files, json_text(*path));
    print_json(json_pack("{so so}", "tables", all, "files", files));
}

static void present(const Evaluation *evaluation, const Options *options, Error *error) {
    TableList tables = {0};
    PathList written = {0};
    evaluation_tables(evaluation, &tables);
    bool ok = evaluation_write(evaluation, &tables, options->out, &written, error);
    if (ok && options->json) {
        print_tables_json(&tables, &written);
    } else if (ok) {
        FOR_EACH (table, tables)
            table_put_markdown(stdout, table);
        printf("Wrote %zu files; %s holds it all.\n", written.count, TOP(written));
    }
    FOR_EACH (table, tables)
        table_free(table);
    FOR_EACH (path, written)
        free(*path);
    STACK_FREE(tables);
    STACK_FREE(written);
}

Status command_report(const Options *options, Error *error) {
    Results results = {0};
    Evaluation evaluation = {0};
    bool ok = true;
    FOR_EACH (path, options->files)
        ok = ok && results_read(&results, *path, error);
    if (ok && evaluation_arrange(&results, &evaluation, error))
        present(&evaluation, options, error);
    evaluation_free(&evaluation);
    results_free(&results);
    return error->message ? STATUS_ERROR : STATUS_OK;
}
