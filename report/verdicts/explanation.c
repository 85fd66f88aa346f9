#include "report/verdicts/explanation.h"

#include "report/heaps/heap.h"
#include "report/heaps/objects.h"
#include "report/verdicts/condition.h"
#include "report/verdicts/hints.h"
#include "support/files.h"

#include <string.h>

typedef struct {
    MacroPlaces *macros;
    Objects objects;
    json_t *heap; /* That gets the marks. */
    char *code;   /* The condition or, if that is unknown, its line. */
} Describer;

static char *code_of(const json_t *described) {
    if (*text_at(described, "condition"))
        return xstrdup(text_at(described, "condition"));
    Error unread = {0};
    char *source = file_read_text(text_at(described, "file"), &unread);
    const char *line = text_line(source, integer_at(described, "line"));
    char *code = line ? xformat("%.*s", (int)strcspn(line, "\n"), line) : xstrdup("");
    error_free(&unread);
    free(source);
    return code;
}

static void add_variable(json_t *list, const Describer *describer, VariableValue value) {
    const Type *type = value.is_pointee ? value.variable->type->target : value.variable->type;
    char *name = xformat("%s%s", value.is_pointee ? "*" : "", value.variable->name);
    if (type->size > 0 && type->size <= sizeof value.bits)
        json_array_append_new(
            list, heap_field_json(&describer->objects,
                                  &(Part){name, type, 0, 8 * (unsigned)type->size}, value.bits));
    free(name);
}

/* Those that the condition names, and the parameters that say which object it is about. */
static json_t *variables_json(const Describer *describer, const Rejection *rejection) {
    const Function *function = rejection->calls[0].function;
    json_t *list = json_array();
    bool names_object = false;
    for (int is_fallback = 0; is_fallback <= !names_object; is_fallback++)
        for (size_t v = 0; v < function->variable_count; v++)
            for (size_t i = 0; i < rejection->variable_count; i++) {
                VariableValue value = rejection->variables[i];
                const NamedObject *object = objects_find(&describer->objects, value.bits);
                const Variable *variable = value.variable;
                bool is_named = code_mentions(describer->code, variable->name, false);
                if (variable != &function->variables[v] ||
                    (is_fallback ? is_named || !object || v >= function->parameter_count
                                 : !is_named))
                    continue;
                names_object |= object && !is_fallback;
                add_variable(list, describer, value);
                if (object)
                    heap_mark(describer->heap, object->name, NULL);
            }
    return list;
}

static const char *last_member(const char *path) {
    const char *dot = path ? strrchr(path, '.') : NULL;
    return dot ? dot + 1 : "";
}

static bool overlaps(const Part *slot, const FieldRead *read) {
    uint64_t start = 8 * (uint64_t)address_offset(read->address);
    return slot->bit_offset < start + read->bit_width && start < slot->bit_offset + slot->bit_width;
}

static void add_read(json_t *list, const Describer *describer, const NamedObject *object,
                     const Part *slot, const FieldRead *read) {
    json_t *field = heap_current_field_json(&describer->objects, object, slot);
    /* Writing one bit-field rewrites its neighbours. */
    bool is_written = read->writer.function && (slot->bit_width % 8 == 0 || *text_at(field, "was"));
    if (!is_written && !read->is_direct) {
        json_decref(field);
        return;
    }
    json_t *described = json_pack("{so,sO,sO,sb}", "object", json_text(object->name), "field",
                                  json_object_get(field, "name"), "value",
                                  json_object_get(field, "value"), "is_tested", read->is_direct);
    if (is_written)
        json_object_set_new(described, "written", site_json(describer->macros, read->writer));
    if (!json_equal(described, json_array_get(list, json_array_size(list) - 1)))
        json_array_append(list, described);
    heap_mark(describer->heap, object->name, text_at(field, "name"));
    json_decref(described);
    json_decref(field);
}

/* One load can cover several bit-fields. The condition tells which it was for. */
static void add_reads(json_t *list, const Describer *describer, const FieldRead *read) {
    const NamedObject *object = objects_find(&describer->objects, read->address);
    if (!object)
        return;
    Arena paths = {0};
    SlotList slots = {0};
    object_slots(&paths, object, &slots);
    bool is_any_named = false;
    FOR_EACH (slot, slots)
        is_any_named |=
            overlaps(slot, read) && code_mentions(describer->code, last_member(slot->path), true);
    FOR_EACH (slot, slots)
        if (overlaps(slot, read) &&
            (!is_any_named || code_mentions(describer->code, last_member(slot->path), true)))
            add_read(list, describer, object, slot, read);
    STACK_FREE(slots);
    arena_free(&paths);
}

static json_t *rejection_json(Describer *describer, const Rejection *rejection) {
    json_t *described = json_pack("{so}", "judge", json_text(rejection->judge->name));
    json_object_update_new(described, site_json(describer->macros, rejection->calls[0]));
    json_t *calls = json_array(), *reads = json_array();
    json_set_condition(described, describer->objects.program, describer->macros, rejection);
    json_array_append_new(calls, json_pack("{sO,sO*,sO*,sO*,sO*}", "function",
                                           json_object_get(described, "function"), "file",
                                           json_object_get(described, "file"), "line",
                                           json_object_get(described, "line"), "column",
                                           json_object_get(described, "column"), "expanded_from",
                                           json_object_get(described, "expanded_from")));
    for (size_t i = 1; i < rejection->call_count; i++)
        json_array_append_new(calls, site_json(describer->macros, rejection->calls[i]));
    describer->code = code_of(described);
    for (size_t i = 0; i < rejection->read_count; i++)
        add_reads(reads, describer, &rejection->reads[i]);
    json_object_update_new(described, json_pack("{so,so,so}", "variables",
                                                variables_json(describer, rejection), "reads",
                                                reads, "calls", calls));
    free(describer->code);
    return described;
}

void json_set_explanation(json_t *described, const Program *program, MacroPlaces *macros,
                          const Failure *failure) {
    const Explanation *explanation = &failure->explanation;
    Describer describer = {.macros = macros, .heap = json_object_get(described, "final")};
    objects_init(&describer.objects, program, failure->input);
    if (explanation->rejection.judge)
        json_object_set_new(described, "rejection",
                            rejection_json(&describer, &explanation->rejection));
    json_object_set_new(
        described, "hints",
        failure_hints(&describer.objects, explanation, json_object_get(described, "input")));
    objects_free(&describer.objects);
}

json_t *no_input_json(const Program *program, const Sources *sources, const NoInput *no_input) {
    const Furthest *furthest = &no_input->furthest;
    json_t *described = json_pack("{si}", "scope", no_input->space->scope);
    Describer describer = {.macros = macro_places_new(program, sources)};
    bool has_candidate = furthest->input && furthest->rejection.judge;
    if (has_candidate) {
        objects_init(&describer.objects, program, furthest->input);
        describer.heap = heap_input_json(program, furthest->input);
        json_object_set_new(described, "candidate", describer.heap);
        json_object_set_new(described, "rejection",
                            rejection_json(&describer, &furthest->rejection));
    }
    json_object_set_new(described, "hints",
                        no_input_hints(has_candidate ? &describer.objects : NULL, no_input));
    if (has_candidate)
        objects_free(&describer.objects);
    macro_places_free(describer.macros);
    return described;
}
