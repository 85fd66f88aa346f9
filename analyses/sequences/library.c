#include "analyses/sequences/library.h"

#include "machine/program/type_facts.h"

typedef struct {
    Library *library;
    const Finitization *finitization;
    const SequenceOptions *options;
    CheckResult *owner;
    Error *error;
} Loader;

static bool refuse(const Loader *loader, const Function *function, char *problem) {
    Location at = function->location;
    error_set(loader->error, "%s:%u: `%s` %s", at.file ? at.file->path : "?", at.line,
              function->name, problem);
    free(problem);
    return false;
}

bool library_has(const Library *library, CallRole role) {
    FOR_EACH (operation, library->operations)
        if (operation->role == role)
            return true;
    return false;
}

static bool add_operations(const Loader *loader, CallRole role, Names names) {
    FunctionList functions = {0};
    bool is_fine = finitization_operations(loader->finitization, role, names.items, names.count,
                                           &functions, loader->error);
    FOR_EACH (function, functions)
        PUSH(loader->library->operations, (Operation){.function = *function, .role = role});
    STACK_FREE(functions);
    return is_fine;
}

/* The type of a parameter, if that could be the structure. */
static const Type *pointer_parameter(const Function *function, size_t index) {
    if (index >= function->parameter_count)
        return NULL;
    const Variable *parameter = &function->variables[index];
    return parameter->type->kind == TYPE_POINTER && parameter->mark == MARK_NONE ? parameter->type
                                                                                 : NULL;
}

Passing passing_to(const Type *home, const Function *function, size_t parameter) {
    const Type *wanted = pointer_parameter(function, parameter);
    if (!home || !wanted)
        return PASS_NOTHING;
    if (wanted->target == home)
        return PASS_ADDRESS;
    bool is_untyped = parameter == 0 && home->kind == TYPE_POINTER &&
                      (home->target->kind == TYPE_VOID || wanted->target->kind == TYPE_VOID);
    return wanted == home || is_untyped ? PASS_VALUE : PASS_NOTHING;
}

/* How the first parameter that can get the structure does, and which that is. */
static Passing find_passing(const Type *home, const Function *function, size_t *parameter) {
    for (*parameter = 0; *parameter < function->parameter_count && *parameter < MAX_PARAMETERS;
         ++*parameter)
        if (passing_to(home, function, *parameter))
            return passing_to(home, function, *parameter);
    *parameter = 0;
    return PASS_NOTHING;
}

/* The first parameter of a step that can get the structure, or NULL. */
static const Variable *first_taker(const Library *library, const Type *home) {
    size_t parameter;
    FOR_EACH (operation, library->operations)
        if (operation->role == CALL_STEP && find_passing(home, operation->function, &parameter))
            return &operation->function->variables[parameter];
    return NULL;
}

/* What a start could fill in through that parameter, or NULL. A `char *` is a string, and after the
 * first parameter only a pointer's address is taken for a result. */
static const Type *filled_type(const Library *library, const Function *start, size_t parameter) {
    const Type *pointer = pointer_parameter(start, parameter),
               *type = pointer ? pointer->target : NULL;
    bool fits = type && type->size && !type->is_incomplete && type->kind != TYPE_VOID &&
                !type_is_plain_char(type) &&
                (parameter == 0 || (type->kind == TYPE_POINTER && type_is_record(type->target)));
    return fits && first_taker(library, type) ? type : NULL;
}

/* What the start fills in or returns, if the steps take that. */
static const Type *find_home_type(const Library *library, Operation *start) {
    const Function *function = start->function;
    const Type *result = function->type->target;
    bool fills_result =
        pointer_parameter(function, 0) == result && filled_type(library, function, 0);
    start->returns_structure =
        result && result->kind == TYPE_POINTER && first_taker(library, result) && !fills_result;
    for (size_t i = 0;
         !start->returns_structure && i < function->parameter_count && i < MAX_PARAMETERS; i++) {
        const Type *filled = filled_type(library, function, i);
        if (filled) {
            start->passing = PASS_ADDRESS;
            start->home_parameter = i;
            return filled;
        }
    }
    return start->returns_structure ? result : NULL;
}

static bool find_home(const Loader *loader) {
    Library *library = loader->library;
    const Type *type = NULL;
    FOR_EACH (start, library->operations) {
        const Type *own = start->role == CALL_START ? find_home_type(library, start) : type;
        if (start != library->operations.items && own != type)
            return refuse(loader, start->function,
                          xformat("starts another kind of structure than `%s`",
                                  library->operations.items[0].function->name));
        type = own;
    }
    if (!type)
        return true;
    const char *name = first_taker(library, type)->name;
    Shape home = {.name = name && *name ? name : "structure",
                  .type = type,
                  .size = type->size,
                  .count = 1,
                  .pool = NO_POOL};
    library->home = arena_copy(&library->space->arena, &home, 1, sizeof home);
    return true;
}

/* Steps that all take one kind of struct, which nothing starts, are surely meant to share it. */
static bool check_globals_suffice(const Loader *loader) {
    const Function *first = NULL;
    FOR_EACH (step, loader->library->operations) {
        if (step->role != CALL_STEP)
            continue;
        const Type *type = pointer_parameter(step->function, 0);
        first = first ? first : step->function;
        while (type && type->kind == TYPE_POINTER)
            type = type->target;
        if (!type || !type_is_record(type) ||
            pointer_parameter(first, 0) != pointer_parameter(step->function, 0))
            return true;
    }
    return refuse(loader, first,
                  xstrdup("takes a structure that no function starts: mark the one that returns "
                          "it or fills it in with LH_INIT, or name it with --init"));
}

static bool prepare(const Loader *loader, Operation *operation) {
    Library *library = loader->library;
    const Function *function = operation->function;
    const Type *home = library->home ? library->home->type : NULL;
    if (operation->role != CALL_START)
        operation->passing = find_passing(home, function, &operation->home_parameter);
    if (home && operation->role != CALL_START && !operation->passing && function->parameter_count)
        return refuse(loader, function,
                      xformat("does not take the structure, `%s`, or its address; call it "
                              "from a function that does",
                              home->spelling ? home->spelling : library->home->name));
    library->passes_home |= operation->role == CALL_STEP && operation->passing == PASS_ADDRESS;
    for (size_t i = 0; i < function->parameter_count && i < MAX_PARAMETERS; i++) {
        const Variable *parameter = &function->variables[i];
        if (parameter->mark == MARK_OLD)
            return refuse(
                loader, function,
                xformat("has LH_OLD on `%s`, which only an entry can have", parameter->name));
        if (parameter->mark != MARK_MEMBER || parameter->type->kind != TYPE_POINTER)
            continue;
        if (!type_is_record(parameter->type->target) || parameter->type->target->is_incomplete)
            return refuse(loader, function,
                          xformat("has LH_MEMBER on `%s`, which must point to a struct that the "
                                  "checked files define",
                                  parameter->name));
        operation->members |= 1ULL << i;
        library->takes_members = true;
    }
    InputSpace *space =
        finitization_call_space(loader->finitization, function,
                                operation->members | (uint64_t)(operation->passing != PASS_NOTHING)
                                                         << operation->home_parameter,
                                library->space->scope, loader->owner->terms, loader->error);
    if (space)
        PUSH(loader->owner->spaces, space);
    return (operation->space = space) != NULL;
}

static bool add_invariants(const Loader *loader) {
    Library *library = loader->library;
    bool are_named;
    FOR_EACH (invariant, *finitization_invariants(loader->finitization, &are_named)) {
        size_t count = (*invariant)->parameter_count;
        Passing passing = passing_to(library->home ? library->home->type : NULL, *invariant, 0);
        if (count == (passing != PASS_NOTHING))
            PUSH(library->operations, (Operation){*invariant, CALL_INVARIANT, .passing = passing});
        else if (are_named && count != 1)
            return refuse(loader, *invariant,
                          xstrdup("is named as an invariant, but takes more than the structure"));
    }
    return true;
}

static InputSpace *blank_space(const Function *entry, int scope) {
    InputSpace *space = xcalloc(1, sizeof *space);
    *space = (InputSpace){.entry = entry, .scope = scope};
    PUSH(space->shapes, (Shape){.name = entry->name, .count = 1, .pool = NO_POOL});
    return space;
}

bool library_load(Library *library, const Finitization *finitization,
                  const SequenceOptions *options, CheckResult *owner, Error *error) {
    *library = (Library){.program = owner->program};
    const Loader loader = {library, finitization, options, owner, error};
    if (!add_operations(&loader, CALL_START, options->starts) ||
        !add_operations(&loader, CALL_STEP, options->steps))
        return false;
    if (!library_has(library, CALL_STEP))
        return error_set(error, "nothing to explore: mark the definitions of the operations with "
                                "LH_STEP, or name them with --step");
    FOR_EACH (operation, library->operations)
        if (!operation->function->has_plain_parameters)
            return refuse(&loader, operation->function,
                          xstrdup("is variadic, or takes or returns a struct by value; call it "
                                  "from a function that takes pointers and numbers"));
    library->space =
        blank_space(library->operations.items[0].function,
                    options->scope == UNBOUNDED ? DEFAULT_ARGUMENT_SCOPE : options->scope);
    PUSH(owner->spaces, library->space);
    if (!find_home(&loader) || (!library->home && !check_globals_suffice(&loader)) ||
        !add_invariants(&loader) || !add_operations(&loader, CALL_TEARDOWN, options->teardowns))
        return false;
    FOR_EACH (operation, library->operations)
        if (operation->role != CALL_INVARIANT && !prepare(&loader, operation))
            return false;
    library_describe(library, finitization, options);
    return true;
}

void library_free(Library *library) {
    STACK_FREE(library->operations);
}
