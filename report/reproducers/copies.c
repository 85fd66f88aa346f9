#include "report/reproducers/copies.h"

#include "report/formats/c_text.h"
#include "report/reproducers/unset_values.h"
#include "support/files.h"
#include "support/text.h"

#include <string.h>
#include <unistd.h>

typedef struct {
    const Dialect *dialect;
    const char *folder;
    Arena arena;
    Error *error;
} Copier;

/* Absolute, and with no symbolic link. */
static const char *resolved(Copier *copier, const char *path) {
    char *real = realpath(path, NULL);
    return real ? arena_adopt(&copier->arena, real) : path;
}

static const char *folder_of(Copier *copier, const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? ARENA_FORMAT(&copier->arena, "%.*s", (int)(slash - path), path) : ".";
}

static const Rewriting *rewriting_of(Copier *copier, const char *path) {
    FOR_EACH (rewriting, copier->dialect->rewritings)
        if (strcmp(rewriting->path, resolved(copier, path)) == 0)
            return rewriting;
    return NULL;
}

static const char *copy_path(Copier *copier, const Rewriting *rewriting) {
    return ARENA_FORMAT(&copier->arena, "%s/lazyheap-%td.h", resolved(copier, copier->folder),
                        rewriting - copier->dialect->rewritings.items);
}

/* The copy lies in another folder, so a header beside the original is named in full. */
static void put_line(Copier *copier, FILE *copy, const char *line, const char *original) {
    int start = 0, end = 0;
    sscanf(line, " # include \"%n%*[^\"]%n", &start, &end);
    const char *path =
        end ? ARENA_FORMAT(&copier->arena, "%s/%.*s", folder_of(copier, resolved(copier, original)),
                           end - start, line + start)
            : NULL;
    if (!path || line[start] == '/' || access(path, R_OK) != 0) {
        fprintf(copy, "%s\n", line);
        return;
    }
    const Rewriting *rewriting = rewriting_of(copier, path);
    fprintf(copy, "%.*s%s%s\n", start, line, rewriting ? copy_path(copier, rewriting) : path,
            line + end);
}

static bool write_text(Copier *copier, const char *path, const char *text) {
    return directory_make(folder_of(copier, path), copier->error) &&
           file_write(path, text, strlen(text), copier->error);
}

static bool write_copy(Copier *copier, const char *path, const char *original, const char *text) {
    TextBuffer buffer;
    FILE *copy = text_open(&buffer);
    fprintf(copy,
            "void *lh_fill_variable(int, const volatile void *, __SIZE_TYPE__);\n#line 1 %s\n",
            (char *)arena_adopt(&copier->arena, c_string(original, strlen(original))));
    for (char *rest = arena_adopt(&copier->arena, xstrdup(text)); rest;)
        put_line(copier, copy, strsep(&rest, "\n"), original);
    return write_text(copier, path, arena_adopt(&copier->arena, text_close(&buffer)));
}

/* The folder comes first on the path of headers, so a name in it hides the original. */
static bool write_header(Copier *copier, const Rewriting *rewriting, const Flags *flags) {
    const char *copy = copy_path(copier, rewriting);
    bool is_written = write_copy(copier, copy, rewriting->path, rewriting->text);
    for (size_t i = 1; is_written && i < flags->words.count; i++) {
        if (strcmp(flags->words.items[i - 1], "-I") != 0 &&
            strcmp(flags->words.items[i - 1], "-isystem") != 0)
            continue;
        const char *root = resolved(copier, flags->words.items[i]);
        size_t length = strlen(root);
        if (strncmp(rewriting->path, root, length) == 0 && rewriting->path[length] == '/')
            is_written = write_text(
                copier,
                ARENA_FORMAT(&copier->arena, "%s%s", copier->folder, rewriting->path + length),
                ARENA_FORMAT(&copier->arena, "#include \"%s\"\n", copy));
    }
    return is_written;
}

static bool write_source(Copier *copier, const Subject *subject, const Example *example,
                         size_t number, NativeNeeds *needs) {
    const char *file = subject->sources->files[number - 1];
    const Rewriting *rewriting = rewriting_of(copier, file);
    const char *text = rewriting ? rewriting->text
                                 : arena_adopt(&copier->arena, file_read_text(file, copier->error));
    if (!text)
        return false;
    const char *filled =
        arena_adopt(&copier->arena, unset_values_insert(subject, example, number, text, needs));
    bool is_copied = filled || copier->dialect->rewritings.count;
    PUSH(needs->copies, is_copied ? xformat("%s/source-%zu.h", copier->folder, number) : NULL);
    return !is_copied || write_copy(copier, TOP(needs->copies), file, filled ? filled : text);
}

bool copies_write(const Subject *subject, const Example *example, const char *folder,
                  NativeNeeds *needs, Error *error) {
    const Sources *sources = subject->sources;
    Copier copier = {&subject->program->dialect, folder, .error = error};
    bool has_unset = false, is_written = true;
    FOR_EACH (draw, example->draws)
        has_unset |= draw->kind == DRAW_UNSET && draw->variable;
    if (copier.dialect->rewritings.count) {
        needs->header_folder = xstrdup(folder);
        is_written = directory_make(folder, error);
    }
    Flags flags = {0};
    for (size_t i = 0; is_written && (has_unset || needs->header_folder) && i < sources->file_count;
         i++)
        is_written = flags_add_users(&flags, sources, sources->files[i], error) &&
                     write_source(&copier, subject, example, i + 1, needs);
    FOR_EACH (rewriting, copier.dialect->rewritings)
        is_written = is_written && write_header(&copier, rewriting, &flags);
    flags_free(&flags);
    arena_free(&copier.arena);
    return is_written;
}
