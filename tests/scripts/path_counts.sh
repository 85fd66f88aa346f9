#!/usr/bin/env bash
# The quick rows of the reference counts. scripts/check_path_counts.sh alone runs them all.
# shellcheck source=tests/support/expect.sh
source "$SOURCE_DIR/tests/support/expect.sh"

most=125000
[[ -z ${LAZYHEAP_SANITIZED:-} ]] || most=3000
"$SOURCE_DIR/scripts/check_path_counts.sh" --max-paths "$most"
