# shellcheck shell=bash
# Shared by the case-study scripts: finds the program, and says where rows go.

# shellcheck source=setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"
find_lazyheap
# An installed copy leaves it to the program, which writes to ./results.
if [[ -e $project_root/CMakeLists.txt ]]; then
    export LAZYHEAP_RESULTS=${LAZYHEAP_RESULTS:-$project_root/results}
fi
