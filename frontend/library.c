/* The models in harness/, which the program carries as bitcode and reads part by part. */
#include "frontend/embed.h"
#include "frontend/translation.h"

#include <string.h>

/* Searched in this order, the most used first. frontend.cmake builds them. */
/* clang-format off */
#define PARTS(X) \
    X(allocation) X(string) X(stdlib) X(ctype) X(stdio) X(random) X(math) X(mutex) X(error_texts) \
    X(life_cycle)
/* clang-format on */

#define EMBED_PART(name) EMBED_BUILT(model_##name, "model_" #name ".bc");
PARTS(EMBED_PART)

#define PART_BOUNDS(name) {model_##name, model_##name##_end},
static const struct { const char *start, *end; } parts[] = {PARTS(PART_BOUNDS)};

/* Where a model takes one of several courses that the real function may take. */
static const struct {
    const char *name, *assumption;
} assumptions[] = {
    {"realloc", "realloc always moves the block"},
    {"reallocarray", "realloc always moves the block"},
    {"qsort", "qsort keeps equal items in their order"},
    {"qsort_r", "qsort keeps equal items in their order"},
    {"bsearch", "among equal items, bsearch finds the one that glibc's does"},
    {"pthread_mutex_lock", "a mutex in the input starts unlocked"},
    {"pthread_mutex_trylock", "a mutex in the input starts unlocked"},
};

static void load_part(Translation *translation, size_t part) {
    translation->loaded_parts |= 1U << part;
    ValueList symbols = definitions_in(translation_read(
        translation, parts[part].start, (size_t)(parts[part].end - parts[part].start)));
    FOR_EACH (symbol, symbols)
        if (!is_private(*symbol) && !map_find_text(&translation->exports, value_name(*symbol)))
            map_at_text(&translation->exports, value_name(*symbol))->pointer = *symbol;
    STACK_FREE(symbols);
}

/* Bitcode holds its symbols' names as plain text, so a part that lacks the name is not read. */
void library_search(Translation *translation, const char *name) {
    for (size_t i = 0; i < COUNT_OF(parts) && !map_find_text(&translation->exports, name); i++)
        if (!(translation->loaded_parts >> i & 1) &&
            memmem(parts[i].start, (size_t)(parts[i].end - parts[i].start), name, strlen(name)))
            load_part(translation, i);
}

void library_require(Translation *translation, const char *name) {
    library_search(translation, name);
    symbol_require(translation, map_find_text(&translation->exports, name)->pointer);
}

void library_note_use(Translation *translation, LLVMValueRef symbol) {
    if (!LLVMIsAFunction(symbol) || !is_modelled(translation, symbol))
        return;
    for (size_t i = 0; i < COUNT_OF(assumptions); i++)
        if (strcmp(value_name(symbol), assumptions[i].name) == 0)
            PUSH(translation->program->assumptions, assumptions[i].assumption);
    if (member_check_for(symbol))
        library_require(translation, member_check_for(symbol));
}

bool is_modelled(const Translation *translation, LLVMValueRef symbol) {
    for (size_t i = 0; i < translation->sources->file_count; i++)
        if (translation->modules.items[i] == LLVMGetGlobalParent(symbol))
            return false;
    return true;
}

Address address_named(Translation *translation, const char *name) {
    const MapValue *exported = map_find_text(&translation->exports, name);
    if (!exported || !map_find(&translation->indices, exported->pointer))
        return 0;
    return symbol_address(translation, exported->pointer);
}
