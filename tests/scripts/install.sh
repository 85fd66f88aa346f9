#!/usr/bin/env bash
# An installation works from any prefix, even after it is moved.
set -euo pipefail
cmake --install "$BUILD_DIR" --prefix "$PWD/first" >/dev/null
mv first "moved prefix"
"$SOURCE_DIR/tests/install/use.sh" "$PWD/moved prefix"
