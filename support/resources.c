/* /proc/self/cgroup names the process's group in each hierarchy, and /proc/self/mountinfo says
 * where each hierarchy, or a part of it, can be seen. See cgroups(7) and proc(5). */
#include "support/resources.h"

#include "support/alloc.h"

#include <math.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static FILE *open_in(const char *folder, const char *name) {
    char *path = xformat("%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    free(path);
    return file;
}

/* A positive number in a file of one line, or NAN: no file, `max` or -1 all mean no limit. */
static double read_limit(const char *folder, const char *name, int column) {
    char line[128] = "", *rest = line;
    FILE *file = open_in(folder, name);
    if (file && !fgets(line, sizeof line, file))
        *line = '\0';
    if (file)
        fclose(file);
    double number = strtod(rest, &rest);
    while (column-- > 0)
        number = strtod(rest, &rest);
    return number > 0 ? number : NAN;
}

static void apply_group(Resources *resources, const char *folder) {
    double memory =
        fmin(read_limit(folder, "memory.max", 0), read_limit(folder, "memory.limit_in_bytes", 0));
    double cores = fmin(read_limit(folder, "cpu.max", 0) / read_limit(folder, "cpu.max", 1),
                        read_limit(folder, "cpu.cfs_quota_us", 0) /
                            read_limit(folder, "cpu.cfs_period_us", 0));
    if (memory < (double)resources->memory)
        resources->memory = (size_t)memory;
    if (cores < resources->cores)
        resources->cores = (int)ceil(cores);
}

static bool list_has(const char *list, const char *item) {
    char *padded = xformat(",%s,", list), *wanted = xformat(",%s,", item);
    bool has = strstr(padded, wanted);
    free(padded);
    free(wanted);
    return has;
}

/* Mountinfo writes a blank as \040, and the like. */
static char *unescape(char *path) {
    char *to = path;
    for (const char *from = path; *from; from++) {
        bool is_escape = *from == '\\' && strspn(from + 1, "01234567") >= 3;
        *to++ = (char)(is_escape ? (from[1] - '0') << 6 | (from[2] - '0') << 3 | (from[3] - '0')
                                 : *from);
        from += is_escape ? 3 : 0;
    }
    *to = '\0';
    return path;
}

/* A mount shows the groups from `root` down. */
static void apply_mount(Resources *resources, const char *root, const char *mount_point,
                        const char *group) {
    size_t hidden = strcmp(root, "/") == 0 ? 0 : strlen(root);
    if (strncmp(group, root, hidden) != 0 || (group[hidden] && group[hidden] != '/'))
        return;
    char *folder = xformat("%s%s", mount_point, group + hidden);
    for (char *end = folder + strlen(folder); end;
         end = strrchr(folder + strlen(mount_point), '/')) {
        *end = '\0';
        apply_group(resources, folder);
    }
    free(folder);
}

/* `controllers` is empty for version 2. */
static void apply_hierarchy(Resources *resources, const char *process, const char *controllers,
                            const char *group) {
    FILE *mounts = open_in(process, "mountinfo");
    if (!mounts)
        return;
    char *line = NULL;
    for (size_t size = 0; getline(&line, &size, mounts) > 0;) {
        char *root = NULL, *mount_point = NULL, *type = NULL, *options = NULL;
        const char *tail = strstr(line, " - cgroup");
        if (tail && sscanf(line, "%*s %*s %*s %ms %ms", &root, &mount_point) == 2 &&
            sscanf(tail, " - %ms %*s %ms", &type, &options) == 2 &&
            (*controllers ? list_has(options, controllers) : strcmp(type, "cgroup2") == 0))
            apply_mount(resources, unescape(root), unescape(mount_point), group);
        free(root);
        free(mount_point);
        free(type);
        free(options);
    }
    free(line);
    fclose(mounts);
}

void resources_apply_groups(Resources *resources, const char *process) {
    FILE *groups = open_in(process, "cgroup");
    if (!groups)
        return;
    char *line = NULL;
    for (size_t size = 0; getline(&line, &size, groups) > 0;) {
        char *rest = line;
        strsep(&rest, ":");
        const char *controllers = strsep(&rest, ":"), *group = strsep(&rest, "\n");
        if (group &&
            (!*controllers || list_has(controllers, "memory") || list_has(controllers, "cpu")))
            apply_hierarchy(resources, process, controllers, group);
    }
    free(line);
    fclose(groups);
}

Resources resources_available(void) {
    cpu_set_t allowed;
    Resources resources = {(size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE),
                           sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed)
                                                                               : 1};
    resources_apply_groups(&resources, "/proc/self");
    return resources;
}
