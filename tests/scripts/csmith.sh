#!/usr/bin/env bash
# A handful of random programs print the same under lazyheap as natively.
exec "$SOURCE_DIR/scripts/csmith.sh" 1 6
