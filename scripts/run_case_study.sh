#!/usr/bin/env bash
# Usage: scripts/run_case_study.sh CLASS METHOD SCOPE STRATEGY [OPTION...]
# Runs one case study and appends its row to results/CLASS-results.csv. --list prints the names.
set -euo pipefail
# shellcheck source=case_studies.sh
source "$(dirname "$(realpath "$0")")/case_studies.sh"
exec "$LAZYHEAP" study "$@"
