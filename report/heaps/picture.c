/* A heap as a graph: a table for each object and an arrow for each pointer. */
#include "report/heaps/heap.h"

#include "support/process.h"
#include "support/text.h"

#include <string.h>

/* Past these, a picture is no help and Graphviz takes too long. */
enum { MAX_DRAWN_OBJECTS = 120, MAX_ROWS = 24 };

static const char changed_colour[] = "#c2410c";
static const char mark_style[] = " border=\"3\" color=\"#dc2626\"";

static const char *heading_colour(const char *state) {
    static const char *const colours[][2] = {
        {"new", "#bbf7d0"}, {"freed", "#d4d4d8"}, {"leaked", "#fecaca"}};
    for (size_t i = 0; i < COUNT_OF(colours); i++)
        if (strcmp(state, colours[i][0]) == 0)
            return colours[i][1];
    return "#dbeafe";
}

/* Graphviz reads backslash escapes even in its HTML-like labels. */
static void put_label(FILE *dot, const char *text) {
    TextBuffer doubled;
    FILE *stream = text_open(&doubled);
    for (; *text; text++) {
        if (*text == '\\')
            fputc('\\', stream);
        fputc(*text, stream);
    }
    text_put_markup(dot, text_close(&doubled));
    free(doubled.bytes);
}

static bool is_drawn(const json_t *field, size_t index) {
    bool matters = *text_at(field, "was") || *text_at(field, "target") || flag_at(field, "marked");
    return index < (matters ? 8 * MAX_ROWS : MAX_ROWS);
}

static void put_row(FILE *dot, const json_t *field, size_t index) {
    const char *was = text_at(field, "was");
    bool is_marked = flag_at(field, "marked");
    const char *fill = is_marked ? "#fecaca"
                       : *was    ? "#fef3c7"
                                 : "white",
               *style = is_marked ? mark_style : "";
    fprintf(dot, "    <tr><td align=\"left\" bgcolor=\"%s\" port=\"k%zu\"%s>", fill, index, style);
    put_label(dot, text_at(field, "name"));
    fprintf(dot, "</td><td align=\"left\" bgcolor=\"%s\" port=\"f%zu\"%s>", fill, index, style);
    put_label(dot, text_at(field, "value"));
    if (*was) {
        fprintf(dot, "<font color=\"%s\">&#160;(was ", changed_colour);
        put_label(dot, was);
        fputs(")</font>", dot);
    }
    fputs("</td></tr>\n", dot);
}

/* An object, or the call: the node called n`number`. */
typedef struct {
    size_t number;
    const char *name, *state, *colour;
    const json_t *holder;
    const char *key; /* Where the holder has its fields. */
} Box;

static void put_table(FILE *dot, const Box *box) {
    fprintf(dot,
            "  n%zu [label=<<table border=\"0\" cellborder=\"1\" cellspacing=\"0\" "
            "cellpadding=\"3\" color=\"#94a3b8\">\n"
            "    <tr><td colspan=\"2\" port=\"top\" bgcolor=\"%s\"%s><b>",
            box->number, box->colour, flag_at(box->holder, "marked") ? mark_style : "");
    put_label(dot, *box->name ? box->name : "?");
    if (*box->state) {
        fputs(": ", dot);
        put_label(dot, box->state);
    }
    fputs("</b></td></tr>\n", dot);
    size_t hidden = 0;
    FOR_EACH_AT (field, box->holder, box->key) {
        if (is_drawn(field, field_index))
            put_row(dot, field, field_index);
        else
            hidden++;
    }
    if (hidden)
        fprintf(dot, "    <tr><td colspan=\"2\">%zu more</td></tr>\n", hidden);
    fputs("  </table>>]\n", dot);
}

/* `numbers` has the drawn objects' numbers by name. They were numbered breadth first, so an arrow
 * to a lower number leads back, and is drawn from its head so that it keeps the ranks. */
static void put_arrows(FILE *dot, const Box *box, const json_t *numbers) {
    FOR_EACH_AT (field, box->holder, box->key) {
        size_t target = (size_t)integer_at(numbers, text_at(field, "target"));
        if (!target || !is_drawn(field, field_index))
            continue;
        bool leads_back = target < box->number;
        if (leads_back)
            fprintf(dot, "  n%zu:top:e -> n%zu:k%zu:w [", target, box->number, field_index);
        else
            fprintf(dot, "  n%zu:f%zu:e -> n%zu:top:%c [", box->number, field_index, target,
                    target == box->number ? 'e' : 'w');
        if (*text_at(field, "was"))
            fprintf(dot, "color=\"%s\" penwidth=1.8 ", changed_colour);
        fputs(leads_back ? "dir=back style=dashed weight=0]\n" : "]\n", dot);
    }
}

typedef STACK(Box) BoxList;

static void add_box(BoxList *boxes, json_t *numbers, const json_t *object) {
    const char *name = text_at(object, "name");
    if (!object || boxes->count > MAX_DRAWN_OBJECTS || json_object_get(numbers, name))
        return;
    const char *state = text_at(object, "state");
    json_object_set_new(numbers, name, json_integer((json_int_t)boxes->count));
    PUSH(*boxes, (Box){boxes->count, name, state, heading_colour(state), object, "fields"});
}

/* Breadth first from the call, and then from each object that is left over. */
static BoxList find_boxes(const json_t *heap, json_t *numbers) {
    json_t *objects = json_object();
    FOR_EACH_AT (object, heap, "objects")
        json_object_set(objects, text_at(object, "name"), object);
    BoxList boxes = {0};
    PUSH(boxes, (Box){0, text_at(heap, "entry"), "", "#f1f5f9", heap, "arguments"});
    for (size_t done = 0, next = 0; done < boxes.count;) {
        Box box = boxes.items[done++];
        FOR_EACH_AT (field, box.holder, box.key)
            add_box(&boxes, numbers, json_object_get(objects, text_at(field, "target")));
        while (done == boxes.count && next < count_at(heap, "objects"))
            add_box(&boxes, numbers, json_array_get(json_object_get(heap, "objects"), next++));
    }
    json_decref(objects);
    return boxes;
}

char *heap_dot(const json_t *heap) {
    json_t *numbers = json_object();
    BoxList boxes = find_boxes(heap, numbers);
    TextBuffer buffer;
    FILE *dot = text_open(&buffer);
    fputs("digraph heap {\n"
          "  graph [rankdir=LR nodesep=0.3 ranksep=0.45 fontname=\"Helvetica\"]\n"
          "  node [shape=plain fontname=\"Helvetica\" fontsize=11]\n"
          "  edge [color=\"#475569\" arrowsize=0.7]\n",
          dot);
    if (count_at(heap, "objects") > MAX_DRAWN_OBJECTS)
        fprintf(dot, "  label=\"The first %d of %zu objects\"\n", MAX_DRAWN_OBJECTS,
                count_at(heap, "objects"));
    FOR_EACH (box, boxes)
        put_table(dot, box);
    FOR_EACH (box, boxes)
        put_arrows(dot, box, numbers);
    fputs("}\n", dot);
    json_decref(numbers);
    STACK_FREE(boxes);
    return text_close(&buffer);
}

char *graph_svg(const char *dot, Error *error) {
    static const char *const command[] = {"dot", "-Tsvg", NULL};
    ProcessResult drawn = {0};
    char *svg = NULL;
    if (process_run(command, dot, &drawn, error)) {
        const char *element = drawn.status == 0 ? strstr(drawn.output, "<svg") : NULL;
        if (element)
            svg = xstrdup(element);
        else
            error_set(error, "Graphviz's dot could not draw a picture: %s", drawn.errors);
    }
    process_result_free(&drawn);
    return svg;
}

char *heap_svg(const json_t *heap, Error *error) {
    char *dot = heap_dot(heap);
    char *svg = graph_svg(dot, error);
    free(dot);
    return svg;
}
