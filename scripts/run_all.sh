#!/usr/bin/env bash
# Usage: scripts/run_all.sh [--timeout SECONDS] [OPTION...]
# Sweeps every case study, going on from the rows in results/. See 'lazyheap sweep --help'.
set -euo pipefail
# shellcheck source=case_studies.sh
source "$(dirname "$(realpath "$0")")/case_studies.sh"
exec "$LAZYHEAP" sweep "$@"
