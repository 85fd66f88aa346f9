#include "report/reproducers/unset_values.h"

#include "report/formats/c_text.h"
#include "support/files.h"
#include "support/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const char *place; /* In the source's text. */
    const Variable *variable;
    size_t number;
} Insertion;

typedef STACK(Insertion) InsertionList;

/* From 1, or 0 if the reproducer cannot fill it. */
static size_t number_of(const NativeNeeds *needs, const Variable *variable) {
    for (size_t i = 0; i < needs->filled.count; i++)
        if (needs->filled.items[i] == variable)
            return i + 1;
    return 0;
}

/* The comma or semicolon that ends its declarator. NULL if a macro declares it, if it has an
 * initializer, or if its address may not be taken. */
static const char *declarator_end(const char *text, const Variable *variable) {
    const char *line = text;
    for (uint32_t number = 1; line && number < variable->location.line; number++)
        line = (line = strchr(line, '\n')) ? line + 1 : NULL;
    size_t column = variable->location.column, length = strlen(variable->name);
    if (!line || !column || column > strcspn(line, "\n") ||
        memmem(line, column, "register", strlen("register")))
        return NULL;
    const char *at = line + column - 1;
    if (strncmp(at, variable->name, length) != 0 || isalnum((unsigned char)at[length]) ||
        at[length] == '_')
        return NULL;
    for (int depth = 0; *at; at++) {
        if (strncmp(at, "/*", 2) == 0 && strstr(at, "*/"))
            at = strstr(at, "*/") + 1;
        else if (strncmp(at, "//", 2) == 0)
            at += strcspn(at, "\n") - 1;
        else if (*at == '(' || *at == '[')
            depth++;
        else if (*at == ')' || *at == ']')
            depth -= depth > 0;
        else if (!depth && strchr(",;={", *at))
            return *at == ',' || *at == ';' ? at : NULL;
    }
    return NULL;
}

static bool is_parameter(const Program *program, const Variable *variable) {
    FOR_EACH (function, program->functions)
        for (size_t i = 0; i < function->parameter_count; i++)
            if (&function->variables[i] == variable)
                return true;
    return false;
}

static InsertionList find_insertions(const Subject *subject, const Example *example, size_t source,
                                     const char *text, NativeNeeds *needs) {
    InsertionList list = {0};
    FOR_EACH (draw, example->draws) {
        const Variable *variable = draw->kind == DRAW_UNSET ? draw->variable : NULL;
        if (!variable || number_of(needs, variable) ||
            source_at(subject->sources, variable->location) != source ||
            is_parameter(subject->program, variable))
            continue;
        const char *place = declarator_end(text, variable);
        if (!place)
            continue;
        PUSH(needs->filled, variable);
        PUSH(list, (Insertion){place, variable, needs->filled.count});
    }
    return list;
}

/* The copy lies in another folder, so a header beside the source is named in full. Returns how much
 * of the line it has written. */
static size_t put_include_line(FILE *copy, const char *line, const char *folder) {
    int start = 0, end = 0;
    char *head = xformat("%.*s", (int)strcspn(line, "\n"), line);
    sscanf(head, " # include \"%n%*[^\"]%n", &start, &end);
    char *path = xformat("%s/%.*s", folder, end ? end - start : 0, head + start);
    bool is_beside = end && head[start] != '/' && access(path, R_OK) == 0;
    if (is_beside)
        fprintf(copy, "%.*s%s", start, head, path);
    free(path);
    free(head);
    return is_beside ? (size_t)end : 0;
}

static char *copy_text(const char *file, const char *text, const InsertionList *insertions) {
    char *path = realpath(file, NULL), *name = c_string(file, strlen(file));
    char *folder = path ? xformat("%.*s", (int)(strrchr(path, '/') - path), path) : xstrdup(".");
    TextBuffer buffer;
    FILE *copy = text_open(&buffer);
    fprintf(copy,
            "void *lh_fill_variable(int, const volatile void *, __SIZE_TYPE__);\n#line 1 %s\n",
            name);
    for (const char *at = text; *at; at++) {
        if (at == text || at[-1] == '\n')
            at += put_include_line(copy, at, folder);
        FOR_EACH (insertion, *insertions)
            if (insertion->place == at)
                fprintf(copy,
                        ", *lh_unset_%1$zu __attribute__((unused)) = lh_fill_variable(%1$zu, "
                        "&%2$s, sizeof %2$s)",
                        insertion->number, insertion->variable->name);
        if (!*at)
            break;
        fputc(*at, copy);
    }
    free(folder);
    free(name);
    free(path);
    return text_close(&buffer);
}

static bool has_unset_variables(const Example *example) {
    FOR_EACH (draw, example->draws)
        if (draw->kind == DRAW_UNSET && draw->variable)
            return true;
    return false;
}

bool unset_values_prepare(const Subject *subject, const Example *example, const char *prefix,
                          NativeNeeds *needs, Error *error) {
    const Sources *sources = subject->sources;
    bool is_written = true;
    for (size_t i = 0; is_written && i < sources->file_count && has_unset_variables(example); i++) {
        char *text = file_read_text(sources->files[i], error);
        if (!text)
            return false;
        InsertionList insertions = find_insertions(subject, example, i + 1, text, needs);
        PUSH(needs->copies, insertions.count ? xformat("%s.%zu.h", prefix, i + 1) : NULL);
        if (insertions.count) {
            char *copy = copy_text(sources->files[i], text, &insertions);
            is_written = file_write(TOP(needs->copies), copy, strlen(copy), error);
            free(copy);
        }
        STACK_FREE(insertions);
        free(text);
    }
    return is_written;
}

/* How many earlier lives of the variable have had a value drawn. Each life of one in a register has
 * a single draw, with no place. */
static size_t life_of(const Example *example, const ExampleDraw *draw) {
    STACK(uint32_t) objects = {0};
    size_t life = 0;
    for (const ExampleDraw *other = example->draws.items; other <= draw; other++) {
        if (other->kind != DRAW_UNSET || other->variable != draw->variable)
            continue;
        uint32_t object = address_object(other->place);
        for (life = 0; life < objects.count && (!other->place || objects.items[life] != object);)
            life++;
        if (life == objects.count)
            PUSH(objects, object);
    }
    STACK_FREE(objects);
    return life;
}

static uint32_t allocation_at(const Example *example, Address place) {
    FOR_EACH (object, example->final_heap)
        if (address_object(object->address) == address_object(place))
            return object->allocation;
    return 0;
}

void unset_values_put(FILE *c, const Example *example, NativeNeeds *needs) {
    FOR_EACH (draw, example->draws) {
        if (draw->kind != DRAW_UNSET)
            continue;
        size_t variable = number_of(needs, draw->variable);
        size_t owner = variable      ? life_of(example, draw)
                       : draw->value ? allocation_at(example, draw->place)
                                     : 0;
        if (!variable && !owner)
            continue;
        needs->plans_allocations |= !variable;
        fprintf(c, "    lh_preset(%zu, %zu, %" PRId64 ", %u, %" PRIu64 "U); /* %s */\n", variable,
                owner, draw->place ? address_offset(draw->place) : 0, draw->size, draw->value,
                variable ? draw->variable->name : "in a block");
    }
}
