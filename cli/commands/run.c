/* Turns a .jpf file into the options of `check`. */
#include "cli/cli.h"
#include "cli/studies/catalog.h"
#include "cli/studies/configuration.h"
#include "support/files.h"

#include <string.h>
#include <strings.h>
#include <sys/stat.h>

typedef struct {
    const char *path, *folder;
    Configuration configuration;
    Arena arena;
    Options options;
    const StudyClass *subject; /* If the target is a bundled case study. */
    const char *method;
    Error *error;
} SavedRun;

static const char *value_of(const SavedRun *run, ConfigurationKey key) {
    return run->configuration.values[key].text;
}

/* Puts the key's place before the error's message. Returns false. */
static bool blame(const SavedRun *run, ConfigurationKey key) {
    Error cause = *run->error;
    *run->error = (Error){0};
    error_set(run->error, "%s:%d: %s", run->path, run->configuration.values[key].line,
              cause.message);
    error_free(&cause);
    return false;
}

static const char *existing_file(SavedRun *run, const char *name, const char *extension) {
    const char *folder = *name == '/' ? "" : run->folder;
    const char *path = arena_adopt(&run->arena, xformat("%s%s%s", folder, name, extension));
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) ? path : NULL;
}

static const char *last_part(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot ? dot + 1 : name;
}

/* A path, or a dotted name whose last part is a file beside the configuration. */
static const char *own_file(SavedRun *run, const char *name, const char *extension) {
    const char *path = existing_file(run, name, "");
    return path ? path : existing_file(run, last_part(name), extension);
}

/* LISSA spells its own heapsolving.CLASS.NAME or heapsolving.CLASS.METHOD.NAME. `method` is NULL
 * in the first case. */
static const StudyClass *bundled_class(SavedRun *run, const char *name, const char *extension,
                                       const char **method) {
    char *rest = arena_adopt(&run->arena, xstrdup(name));
    const char *package = strsep(&rest, ".");
    const char *subject = strsep(&rest, ".");
    if (!rest || strcasecmp(package, "heapsolving") != 0) {
        error_set(run->error, "'%s' is no file, and there is no %s%s beside this configuration",
                  name, last_part(name), extension);
        return NULL;
    }
    const char *next = strsep(&rest, ".");
    *method = rest ? next : NULL;
    return study_find_class(subject, run->error);
}

static bool choose_bundled_method(SavedRun *run, const char *in_target) {
    const char *given = run->method;
    if (!in_target && !given)
        return error_set(run->error, "neither the target nor a 'method' key names a method");
    if (in_target && given && strcasecmp(in_target, given) != 0)
        return error_set(run->error, "the target names the method '%s', but 'method' is '%s'",
                         in_target, given);
    run->method = study_find_method(run->subject, given ? given : in_target, run->error);
    return run->method;
}

static bool choose_program(SavedRun *run) {
    const char *target = value_of(run, KEY_TARGET);
    const char *path = own_file(run, target, ".c");
    run->method = value_of(run, KEY_METHOD);
    if (!path) {
        const char *method;
        run->subject = bundled_class(run, target, ".c", &method);
        if (!run->subject || !choose_bundled_method(run, method))
            return blame(run, KEY_TARGET);
        path = study_program_path(run->subject, &run->arena);
        run->options.fin = study_finitization_path(run->subject, &run->arena);
        run->options.settings.ignored |= STUDY_IGNORED_FAULTS;
    }
    PUSH(run->options.files, path);
    return true;
}

static bool choose_finitization(SavedRun *run) {
    const char *name = value_of(run, KEY_FINITIZATION);
    if (!name)
        return true;
    run->options.fin = own_file(run, name, ".fin");
    if (run->options.fin)
        return true;
    const char *method;
    const StudyClass *subject = bundled_class(run, name, ".fin", &method);
    if (!subject)
        return blame(run, KEY_FINITIZATION);
    run->options.fin = study_finitization_path(subject, &run->arena);
    return true;
}

static bool choose_search(SavedRun *run) {
    Options *options = &run->options;
    const char *scope = value_of(run, KEY_SCOPE);
    const char *strategy = value_of(run, KEY_STRATEGY);
    int max_scope = run->subject ? run->subject->max_scope : MAX_SCOPE;
    if (scope && !study_read_scope(scope, max_scope, &options->scope, run->error))
        return blame(run, KEY_SCOPE);
    if (strategy && !study_find_strategy(strategy, &options->settings.strategy, run->error))
        return blame(run, KEY_STRATEGY);
    if (value_of(run, KEY_INVARIANT))
        PUSH(options->invariants, value_of(run, KEY_INVARIANT));
    if (!scope && options->timeout == 0) {
        options->timeout = DEFAULT_DEEPENING_SECONDS;
        watchdog_set_timeout(options->timeout);
    }
    return true;
}

static bool choose_entry(SavedRun *run, const Program *program) {
    const char *wanted =
        run->method ? arena_adopt(&run->arena, xformat("check_%s", run->method)) : NULL;
    if (wanted && program_function(program, wanted))
        run->options.entry = wanted;
    else if (program_function(program, "main"))
        run->options.entry = "main";
    else if (wanted) {
        error_set(run->error, "the program has neither %s nor main", wanted);
        return blame(run, KEY_METHOD);
    }
    return true;
}

static Status check_configured(SavedRun *run) {
    Loaded loaded;
    Status status = STATUS_ERROR;
    if (load(&run->options, &loaded, run->error) && choose_entry(run, loaded.program))
        status = check_loaded(&run->options, &loaded, run->error);
    unload(&loaded);
    return status;
}

Status command_run(const Options *options, Error *error) {
    SavedRun run = {.path = options->files.items[0], .options = *options, .error = error};
    run.options.files = run.options.invariants = (NameList){0};
    const char *slash = strrchr(run.path, '/');
    int folder_length = slash ? (int)(slash - run.path) + 1 : 0;
    run.folder = arena_adopt(&run.arena, xformat("%.*s", folder_length, run.path));
    char *text = file_read_text(run.path, error);
    Status status = STATUS_ERROR;
    if (text && configuration_parse(run.path, text, &run.configuration, error) &&
        choose_program(&run) && choose_finitization(&run) && choose_search(&run))
        status = check_configured(&run);
    free(text);
    STACK_FREE(run.options.files);
    STACK_FREE(run.options.invariants);
    arena_free(&run.configuration.arena);
    arena_free(&run.arena);
    return status;
}
