#include "parallel/parallelism.h"
#include "support/alloc.h"
#include "support/files.h"
#include "support/resources.h"
#include "tests/support/suite.h"

#include <stdlib.h>

static void put(const char *folder, const char *name, const char *text) {
    Error error = {0};
    char *path = xformat("%s/%s", folder, name);
    ck_assert(directory_make(folder, &error) && file_write(path, text, strlen(text), &error));
    free(path);
}

static void expect(const char *process, size_t memory, int cores) {
    Resources resources = {1000000, 64};
    resources_apply_groups(&resources, process);
    ck_assert_uint_eq(resources.memory, memory);
    ck_assert_int_eq(resources.cores, cores);
}

START_TEST(a_nested_group_has_the_least_limits_above_it) {
    put("nested", "cgroup", "0::/jobs/one/step\n");
    put("nested", "mountinfo",
        "21 1 8:1 / / rw - ext4 /dev/sda1 rw\n"
        "30 21 0:26 / my\\040groups rw shared:4 - cgroup2 cgroup2 rw,nsdelegate\n");
    put("my groups/jobs", "memory.max", "5000\n");
    put("my groups/jobs", "cpu.max", "800000 100000\n");
    put("my groups/jobs/one", "memory.max", "9000\n");
    put("my groups/jobs/one", "cpu.max", "250000 100000\n");
    put("my groups/jobs/one/step", "memory.max", "max\n");
    put("my groups/jobs/one/step", "cpu.max", "max 100000\n");
    put("my groups/jobs/other", "memory.max", "10\n");
    expect("nested", 5000, 3);
}

START_TEST(a_container_under_version_1_sees_only_its_own_groups) {
    put("old", "cgroup", "5:cpu,cpuacct:/docker/a\n4:memory:/docker/a/inner\n1:name=systemd:/\n");
    put("old", "mountinfo",
        "40 30 0:31 /docker/a v1/cpu ro - cgroup cgroup rw,cpu,cpuacct\n"
        "41 30 0:32 /docker/a v1/memory ro - cgroup cgroup rw,memory\n");
    put("v1/cpu", "cpu.cfs_quota_us", "200000\n");
    put("v1/cpu", "cpu.cfs_period_us", "100000\n");
    put("v1/memory", "memory.limit_in_bytes", "9223372036854771712\n");
    put("v1/memory/inner", "memory.limit_in_bytes", "4096\n");
    expect("old", 4096, 2);
    put("v1/cpu", "cpu.cfs_quota_us", "-1\n");
    expect("old", 4096, 64);
}

START_TEST(no_groups_are_no_limits) {
    expect("missing", 1000000, 64);
}

START_TEST(shards_that_fit_on_a_machine_share_half_of_its_memory) {
    Resources machine = {1600, 8};
    ck_assert_uint_eq(default_memory(machine, 1, (Shard){3, 64}), 100);
    ck_assert_uint_eq(default_memory(machine, 2, (Shard){3, 64}), 200);
    ck_assert_uint_eq(default_memory(machine, 1, (Shard){1, 2}), 400);
    ck_assert_uint_eq(default_memory(machine, 0, (Shard){3, 64}), 800);
    ck_assert_uint_eq(default_memory(machine, 16, (Shard){3, 64}), 800);
    ck_assert_uint_eq(default_memory(machine, 1, (Shard){0}), 800);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, shards_that_fit_on_a_machine_share_half_of_its_memory);
    tcase_add_test(tests, a_nested_group_has_the_least_limits_above_it);
    tcase_add_test(tests, a_container_under_version_1_sees_only_its_own_groups);
    tcase_add_test(tests, no_groups_are_no_limits);
}
