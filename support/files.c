#include "support/files.h"

#include "support/alloc.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail(Error *error, const char *path, const char *action) {
    return error_set(error, "%s: cannot %s: %s", path, action, strerror(errno));
}

/* Stops one block past the limit, so that an endless file is refused quickly. */
static char *read_bytes(FILE *file, size_t *size) {
    enum { BLOCK = 1 << 16 };
    char *bytes = NULL;
    size_t capacity = 0;
    *size = 0;
    do {
        if (*size + BLOCK >= capacity)
            bytes = xrealloc(bytes, capacity = 2 * *size + BLOCK + 1, 1);
        *size += fread(bytes + *size, 1, BLOCK, file);
    } while (!feof(file) && !ferror(file) && *size <= MAX_TEXT_FILE_SIZE);
    bytes[*size] = '\0';
    return bytes;
}

static void normalize_lines(char *text) {
    const char *from = strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? text + 3 : text;
    for (; *from; from++)
        if (*from != '\r')
            *text++ = *from;
        else if (from[1] != '\n')
            *text++ = '\n';
    *text = '\0';
}

static bool make_text(const char *path, char *text, size_t size, Error *error) {
    if (size > MAX_TEXT_FILE_SIZE)
        return error_set(error, "%s: larger than the limit of %d MB", path,
                         MAX_TEXT_FILE_SIZE >> 20);
    if (strlen(text) != size)
        return error_set(
            error, "%s: byte %zu is NUL, as in binary files and UTF-16; save it as UTF-8 text",
            path, strlen(text) + 1);
    normalize_lines(text);
    return true;
}

char *file_read_text(const char *path, Error *error) {
    FILE *file = fopen(path, "rbe");
    if (!file) {
        fail(error, path, "read");
        return NULL;
    }
    size_t size;
    char *text = read_bytes(file, &size);
    bool ok = ferror(file) ? fail(error, path, "read") : make_text(path, text, size, error);
    fclose(file);
    if (ok)
        return text;
    free(text);
    return NULL;
}

static bool write_bytes(const char *path, const char *bytes, size_t size) {
    FILE *file = fopen(path, "wbe");
    if (!file)
        return false;
    bool is_whole = size == 0 || fwrite(bytes, 1, size, file) == size;
    return fclose(file) == 0 && is_whole;
}

/* Signals wait meanwhile, so that none can leave the temporary file behind. */
static bool replace_file(const char *path, const char *bytes, size_t size) {
    sigset_t all, previous;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &previous);
    char *temporary = xformat("%s.%d.part", path, (int)getpid());
    bool ok = write_bytes(temporary, bytes, size) && rename(temporary, path) == 0;
    int cause = errno;
    if (!ok)
        unlink(temporary);
    free(temporary);
    sigprocmask(SIG_SETMASK, &previous, NULL);
    errno = cause;
    return ok;
}

bool file_write(const char *path, const char *bytes, size_t size, Error *error) {
    /* Renaming would replace a device or a link itself, not what it stands for. */
    struct stat status;
    bool is_special = stat(path, &status) == 0 && !S_ISREG(status.st_mode);
    char *target = realpath(path, NULL);
    bool ok = is_special ? write_bytes(path, bytes, size)
                         : replace_file(target ? target : path, bytes, size);
    if (!ok) {
        error->is_incomplete |=
            !error->message && (errno == ENOSPC || errno == EDQUOT || errno == EFBIG);
        fail(error, path, "write");
    }
    free(target);
    return ok;
}

bool directory_make(const char *path, Error *error) {
    char *prefix = xformat("%s/", path);
    bool ok = true;
    for (char *end = strchr(prefix + 1, '/'); ok && end; end = strchr(end + 1, '/')) {
        *end = '\0';
        ok = mkdir(prefix, 0777) == 0 || errno == EEXIST || fail(error, path, "make the folder");
        *end = '/';
    }
    free(prefix);
    struct stat status;
    if (ok && (stat(path, &status) != 0 || !S_ISDIR(status.st_mode)))
        return error_set(error, "%s: not a folder", path);
    return ok;
}
