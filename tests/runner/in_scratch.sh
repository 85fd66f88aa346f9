#!/usr/bin/env bash
# Runs a command in an empty folder, which is removed afterwards.
set -eu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
"$@"
