#!/usr/bin/env bash
# Installs what is missing, builds, and runs every test. Arguments go to ctest, as in: -R solver
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

install_packages build test
build_target build tests -DLAZYHEAP_TESTS=ON
run_tests build "$@"
