#!/usr/bin/env bash
# Installs the Debian packages that are missing, builds build/lazyheap, and runs a first check.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

install_packages build
build_target build all

cd "$project_root"
first_check=(build/lazyheap check examples/queue_slist.c --scope 5)
printf '\n$ %s\n' "${first_check[*]}"
"${first_check[@]}"
printf '\nlazyheap is ready. Next: docs/tutorial.md, or build/lazyheap --help\n'
