#!/usr/bin/env bash
# The Debian package has no error by lintian, and quickstart.sh installs all that the examples include.
# shellcheck source=tests/support/expect.sh
source "$SOURCE_DIR/tests/support/expect.sh"
command -v dpkg >/dev/null || exit 0

installed=" libc6-dev $(sed -n '/^\[build\]/,/^$/p' "$SOURCE_DIR/scripts/packages.txt" | xargs) "
mapfile -t headers < <(sed -n 's|^#include <\(.*\)>.*|/usr/include/\1|p' "$SOURCE_DIR"/examples/*.[ch] | sort -u)
for header in "${headers[@]}"; do
    [[ -e $header ]] || continue # The compiler's, or ours.
    package=$(dpkg-query --search "$header" | cut -d: -f1)
    [[ $installed == *" $package "* ]] || fail "$header is from $package, which is not under [build]"
done

[[ -z ${LAZYHEAP_SANITIZED:-} ]] || exit 0
expect_status 0 cpack --config "$BUILD_DIR/CPackConfig.cmake" -B .
expect_status 0 lintian --fail-on error lazyheap_*.deb
