#include "report/heaps/heap.h"

#include <string.h>

enum { LINE_WIDTH = 100, MAX_NAME_WIDTH = 20, MAX_FIELDS = 40, MAX_DRAWS = 200, MAX_SHOWN = 200 };

/* Words that are wrapped to a margin. */
typedef struct {
    FILE *stream;
    int margin, column;
    bool is_empty;
} Flow;

static void flow_put(Flow *flow, const char *separator, const char *text) {
    if (!flow->is_empty) {
        flow->column += fprintf(flow->stream, "%s", separator);
        if (flow->column + 2 + (int)strlen(text) > LINE_WIDTH)
            flow->column = fprintf(flow->stream, "\n%*s", flow->margin, "") - 1;
        else
            flow->column += fprintf(flow->stream, " ");
    }
    flow->column += fprintf(flow->stream, "%s", text);
    flow->is_empty = false;
}

/* Past the limit, only changes are shown, and as many at most. */
static void print_fields(FILE *stream, int column, const json_t *holder, const char *key,
                         size_t limit) {
    Flow flow = {stream, column, column, true};
    size_t shown = 0;
    FOR_EACH_AT (field, holder, key) {
        const char *was = text_at(field, "was");
        if (shown >= (*was ? 2 * limit : limit))
            continue;
        char *text = xformat(*was ? "%s = %s (was %s)" : "%s = %s%s", text_at(field, "name"),
                             text_at(field, "value"), was);
        flow_put(&flow, ",", text);
        free(text);
        shown++;
    }
    if (shown < count_at(holder, key))
        fprintf(stream, ", and %zu more", count_at(holder, key) - shown);
}

static bool is_changed(const json_t *object) {
    FOR_EACH_AT (field, object, "fields")
        if (*text_at(field, "was"))
            return true;
    return *text_at(object, "state");
}

bool heap_has_changes(const json_t *heap) {
    FOR_EACH_AT (object, heap, "objects")
        if (is_changed(object))
            return true;
    return false;
}

static int name_width(const json_t *heap) {
    size_t width = 0;
    FOR_EACH_AT (object, heap, "objects") {
        size_t length = strlen(text_at(object, "name"));
        if (length > width && length <= MAX_NAME_WIDTH)
            width = length;
    }
    return (int)width;
}

void heap_print_objects(FILE *stream, const json_t *heap, int indent) {
    int width = name_width(heap);
    size_t shown = 0;
    FOR_EACH_AT (object, heap, "objects") {
        bool has_changed = is_changed(object);
        if (shown >= (has_changed ? 2 * MAX_SHOWN : MAX_SHOWN))
            continue;
        const char *state = text_at(object, "state");
        int column = fprintf(stream, "%*s%-*s  ", indent, has_changed ? "* " : "", width,
                             text_at(object, "name"));
        if (*state && strcmp(state, "new") != 0)
            column += fprintf(stream, count_at(object, "fields") ? "%s: " : "%s", state);
        print_fields(stream, column, object, "fields", MAX_FIELDS);
        fputc('\n', stream);
        shown++;
    }
    if (shown < count_at(heap, "objects"))
        fprintf(stream, "%*sand %zu more objects\n", indent, "", count_at(heap, "objects") - shown);
}

void heap_print(FILE *stream, const json_t *heap, int indent) {
    int column = fprintf(stream, "%*s%s(", indent, "", text_at(heap, "entry"));
    print_fields(stream, column, heap, "arguments", MAX_FIELDS);
    fputs(")\n", stream);
    heap_print_objects(stream, heap, indent);
    heap_print_draws(stream, heap, indent);
}

void heap_print_draws(FILE *stream, const json_t *heap, int indent) {
    if (count_at(heap, "draws")) {
        int column = fprintf(stream, "%*sdrawn: ", indent, "");
        print_fields(stream, column, heap, "draws", MAX_DRAWS);
        fputc('\n', stream);
    }
    if (count_at(heap, "address_order") > 1) {
        int column = fprintf(stream, "%*saddresses: ", indent, "");
        Flow flow = {stream, column, column, true};
        FOR_EACH_AT (name, heap, "address_order")
            flow_put(&flow, " <", json_is_string(name) ? json_string_value(name) : "");
        fputc('\n', stream);
    }
}
