#include "report/verdicts/sequence.h"

#include "report/formats/c_text.h"
#include "report/heaps/heap.h"
#include "report/heaps/snapshots.h"
#include "support/text.h"

#include <string.h>

/* Of a longer sequence, text shows the last calls. */
enum { MAX_CALLS_SHOWN = 100 };

static const char *const role_names[] = {[CALL_START] = "start",
                                         [CALL_STEP] = "step",
                                         [CALL_INVARIANT] = "invariant",
                                         [CALL_TEARDOWN] = "teardown"};

/* Makes a key of the name of each object that one of the fields points at. */
static void add_targets(json_t *targets, const json_t *holder, const char *key) {
    FOR_EACH_AT (field, holder, key)
        json_object_set_new(targets, text_at(field, "target"), json_true());
}

/* What was freed or handed over earlier is shown only while something points at it. */
static bool is_shown(const json_t *kept, const json_t *passed, const Example *snapshot,
                     const NamedObject *object) {
    const FinalObject *final = object->final;
    if (!final)
        return false;
    bool is_gone = final->is_freed ? final->before && final->before->is_freed : final->is_callers;
    if (final->address == snapshot->home)
        return object->type->kind != TYPE_POINTER || !final->before || final->is_freed ||
               memcmp(final->bytes, final->before->bytes, final->size) != 0;
    return !is_gone || json_object_get(kept, object->name) ||
           (json_object_get(passed, object->name) && !constant_string(snapshot, final->address));
}

/* An argument's object, in the call that it is made for. */
static void mark_as_new(json_t *object) {
    if (!*text_at(object, "state"))
        json_object_set_new(object, "state", json_string("new"));
    FOR_EACH_AT (field, object, "fields")
        if (strcmp(text_at(field, "was"), "unset") == 0)
            json_object_del(field, "was");
}

static json_t *snapshot_json(const Program *program, const Example *snapshot,
                             const Objects *objects) {
    json_t *heap = heap_final_json(program, snapshot), *shown = json_array();
    json_t *by_name = json_object(), *kept = json_object(), *passed = json_object();
    add_targets(passed, heap, "arguments");
    FOR_EACH_AT (described, heap, "objects") {
        json_object_set(by_name, text_at(described, "name"), described);
        add_targets(kept, described, "fields");
    }
    FOR_EACH (object, objects->list) {
        json_t *described = json_object_get(by_name, (*object)->name);
        if (!described || !is_shown(kept, passed, snapshot, *object))
            continue;
        if ((*object)->input && !(*object)->final->before)
            mark_as_new(described);
        json_array_append(shown, described);
    }
    json_object_set_new(heap, "objects", shown);
    json_decref(by_name);
    json_decref(kept);
    json_decref(passed);
    return heap;
}

static char *call_text(const Example *sequence, const ExampleCall *call, const json_t *heap) {
    const char *home = sequence->home ? sequence->objects.items[1].shape->name : "";
    TextBuffer text;
    FILE *stream = text_open(&text);
    fprintf(stream, "%s%s%s(", call->returns_structure ? home : "",
            call->returns_structure ? " = " : "", call->function->name);
    FOR_EACH_AT (argument, heap, "arguments") {
        const FinalObject *string = constant_string(sequence, call->arguments[argument_index]);
        const char *value = text_at(argument, "value");
        char *literal = string ? c_string((const char *)string->bytes, string->size - 1) : NULL;
        fputs(argument_index ? ", " : "", stream);
        if (argument_index == call->home_parameter && call->passing)
            fprintf(stream, "%s%s", call->passing == PASS_ADDRESS ? "&" : "", home);
        else
            fputs(literal ? literal : strcmp(value, "null") == 0 ? "NULL" : value, stream);
        free(literal);
    }
    fputs(");", stream);
    return text_close(&text);
}

void json_set_sequence(json_t *object, const Program *program, const Example *sequence) {
    Snapshots snapshots;
    snapshots_init(&snapshots, program, sequence, true);
    json_t *calls = json_array();
    json_int_t steps = 0;
    for (size_t i = 0; i < sequence->calls.count; i++) {
        const ExampleCall *call = &sequence->calls.items[i];
        Objects objects;
        objects_init(&objects, program, &snapshots.examples[i]);
        json_t *heap = snapshot_json(program, &snapshots.examples[i], &objects);
        objects_free(&objects);
        json_array_append_new(calls,
                              json_pack("{so,so,ss,sO*}", "call",
                                        json_take_text(call_text(sequence, call, heap)), "function",
                                        json_text(call->function->name), "role",
                                        role_names[call->role], "heap", call->heap ? heap : NULL));
        json_decref(heap);
        steps += call->role == CALL_STEP;
    }
    snapshots_free(&snapshots);
    json_object_update_new(object, json_pack("{sI,so}", "steps", steps, "sequence", calls));
}

static json_t *answer_json(Buildability answer) {
    return answer == BUILD_UNSETTLED ? json_null() : json_boolean(answer == BUILD_FOUND);
}

void json_set_reachability(json_t *failure, const Reachability *reachability) {
    json_object_set_new(failure, "reachable", answer_json(reachability->answer));
    if (reachability->answer == BUILD_NONE)
        json_object_set_new(failure, "searched_scope", json_integer(reachability->scope));
    if (reachability->sequence)
        json_set_sequence(failure, reachability->owner.program, reachability->sequence);
}

static json_t *audit_json(const SequenceResult *result) {
    return json_pack("{so,si,sb,so*}", "all_built", answer_json(result->audit), "scope",
                     result->audited->scope, "closed", result->audit_is_closed, "unbuilt",
                     result->unbuilt ? heap_input_json(result->check.program, result->unbuilt)
                                     : NULL);
}

void document_add_search(json_t *document, const SequenceResult *result,
                         const SequenceOptions *options) {
    json_t *extent = json_pack("{sI,sb,sI}", "states", (json_int_t)result->states, "closed",
                               result->is_closed, "depth", (json_int_t)result->depth);
    json_t *entry = json_array_get(json_object_get(document, "entries"), 0);
    json_object_update(entry, extent);
    json_object_update_new(document, extent);
    if (options->audits && result->check.verdict == VERDICT_HOLDS)
        json_object_set_new(document, "audit", audit_json(result));
    if (options->scope == UNBOUNDED)
        json_object_set_new(entry, "scope", json_null());
}

void print_sequence(FILE *stream, const json_t *holder, int indent, bool shows_heaps) {
    size_t count = count_at(holder, "sequence");
    if (count > MAX_CALLS_SHOWN)
        fprintf(stream, "%*s%zu calls, which --json lists, and then\n", indent, "",
                count - MAX_CALLS_SHOWN);
    FOR_EACH_AT (call, holder, "sequence") {
        if (call_index + MAX_CALLS_SHOWN < count)
            continue;
        fprintf(stream, "%*s%s\n", indent, "", text_at(call, "call"));
        const json_t *heap = json_object_get(call, "heap");
        bool is_invariant = strcmp(text_at(call, "role"), role_names[CALL_INVARIANT]) == 0;
        if (shows_heaps && (!is_invariant || call_index == 0))
            heap_print_objects(stream, heap, indent + 6);
    }
}

static const char *steps_word(long long count) {
    return count == 1 ? "step" : "steps";
}

char *sequence_title(const json_t *failure) {
    long long steps = integer_at(failure, "steps");
    return xformat(flag_at(failure, "smallest") ? "Shortest sequence (%lld %s)"
                                                : "Sequence (%lld %s; a shorter one may exist)",
                   steps, steps_word(steps));
}

char *search_verdict_text(const json_t *entry) {
    const char *verdict = text_at(entry, "verdict");
    long long depth = integer_at(entry, "depth"), states = integer_at(entry, "states");
    bool holds = strcmp(verdict, verdict_names[VERDICT_HOLDS]) == 0;
    TextBuffer text;
    FILE *stream = text_open(&text);
    fputs(verdict, stream);
    if (holds && flag_at(entry, "closed"))
        fputs(" for sequences of any length", stream);
    else if (holds)
        fprintf(stream, " for every sequence of up to %lld %s", depth, steps_word(depth));
    if (holds && json_is_integer(json_object_get(entry, "scope")))
        fprintf(stream, " within scope %lld", integer_at(entry, "scope"));
    fprintf(stream, " (%lld state%s", states, states == 1 ? "" : "s");
    if (strcmp(verdict, verdict_names[VERDICT_INCOMPLETE]) == 0)
        fprintf(stream, "; no failure was found in %lld %s", depth, steps_word(depth));
    fputc(')', stream);
    return text_close(&text);
}

void print_reachability(FILE *stream, const json_t *failure, int indent) {
    const json_t *answer = json_object_get(failure, "reachable");
    long long steps = integer_at(failure, "steps");
    if (json_is_true(answer)) {
        fprintf(stream, "%*sCalls build this input, in %lld %s:\n", indent, "", steps,
                steps_word(steps));
        print_sequence(stream, failure, indent + 2, false);
    } else if (json_is_false(answer)) {
        fprintf(stream,
                "%*sNo calls build this input within scope %lld: the invariant may be too weak.\n",
                indent, "", integer_at(failure, "searched_scope"));
    } else {
        fprintf(stream, "%*sWhether calls can build this input was not settled.\n", indent, "");
    }
}

void print_audit(FILE *stream, const json_t *audit) {
    const json_t *answer = json_object_get(audit, "all_built");
    long long scope = integer_at(audit, "scope");
    if (json_is_true(answer)) {
        fprintf(stream,
                "Audit: calls build every structure that the invariant accepts at scope %lld.\n",
                scope);
    } else if (json_is_false(answer)) {
        fprintf(
            stream,
            "Audit: the invariant accepts this, and no sequence %swithin scope %lld builds it:\n",
            flag_at(audit, "closed") ? "" : "of that many steps ", scope);
        heap_print(stream, json_object_get(audit, "unbuilt"), 4);
    } else {
        fprintf(stream,
                "Audit: not settled at scope %lld, for want of time or of a solver's answer.\n",
                scope);
    }
}
