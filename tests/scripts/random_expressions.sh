#!/usr/bin/env bash
# The machine and native code agree on the values and the faults of seeded random expressions, over
# concrete and over symbolic inputs. SEED and CASES choose another or a longer run.
# shellcheck source=tests/support/expect.sh
source "$SOURCE_DIR/tests/support/expect.sh"
native=$SOURCE_DIR/tests/native

cc "$native/random_expressions.c" -o generate
./generate "${SEED:-1}" "${CASES:-200}" >cases.h
clang -w -I. -I"$SOURCE_DIR/harness" -fsanitize=signed-integer-overflow,shift,integer-divide-by-zero \
    -fsanitize-trap=all "$native/expression_cases.c" -o evaluate
./evaluate >results.h
grep -o 'check_[0-9]*' results.h | sort >faulting

for inputs in CONCRETE SYMBOLIC; do
    expect_status 1 "$LAZYHEAP" check "$native/expression_cases.c" -I. -D$inputs --scope 1 \
        --keep-going --json
    expect_json 'all(.entries[]; .gaps == [])'
    expect_json 'all(.failures[]; .kind == "overflow" or .kind == "division-by-zero")'
    jq -r '.failures[].entry' stdout | sort -u | diff faulting - || fail "other cases fault natively"
done
