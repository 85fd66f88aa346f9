#!/usr/bin/env bash
# Usage: scripts/run.sh FILE.jpf [OPTION...]
# Does the run that a configuration file describes.
set -euo pipefail
# shellcheck source=case_studies.sh
source "$(dirname "$(realpath "$0")")/case_studies.sh"
exec "$LAZYHEAP" run "$@"
