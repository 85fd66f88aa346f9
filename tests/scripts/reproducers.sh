#!/usr/bin/env bash
# A sample of scripts/check_reproducers.sh, which with no arguments tries every failure of the tests.
# shellcheck source=tests/support/expect.sh
source "$SOURCE_DIR/tests/support/expect.sh"

script=$SOURCE_DIR/scripts/check_reproducers.sh
expect_status 0 "$script" "$SOURCE_DIR/tests/data/native_tools.c"
expect_text '6 reproducers, each built twice: 9 runs show their failure, 3 say why they may not, 0 are wrong'

# The script does notice a reproducer that passes.
printf '#include <assert.h>\nint main(void) { assert(__INCLUDE_LEVEL__); }\n' >differs.c
expect_status 1 "$script" differs.c
expect_text 'gcc: does not show assertion at line 2'
