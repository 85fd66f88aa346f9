#!/usr/bin/env bash
# Each flag of a build is honoured, known to be harmless, or refused by name.
# shellcheck source=tests/support/expect.sh
source "$SOURCE_DIR/tests/support/expect.sh"

mkdir -p build/headers
cat >code.c <<'END'
#include <assert.h>
int check_macros(void) {
#if defined(FAULTY) || defined(__AVX2__)
    assert(0);
#endif
    return 0;
}
int sum(int a, int b) { return a + b; }
int is_number(double x) { return x == x; }
double fused(void) { double x = 0.1; return x * x + 1; }
END
echo '#define FAULTY' >build/headers/config.h
echo 'A file of this name in our own folder is not the one meant.' >config.h

# builds COMMAND...: each compiles code.c.
builds() {
    jq -n --arg folder "$PWD/build" \
        '[$ARGS.positional[] | {directory: $folder, file: "../code.c", command: "\(.) -c ../code.c"}]' \
        --args -- "$@" >build/compile_commands.json
}

# gives STATUS COMMAND [OPTION...]
gives() {
    builds "$2"
    expect_status "$1" "$LAZYHEAP" check code.c -p build --scope 1 --jobs 1 "${@:3}"
}

gives 0 'ccache gcc -O2 -g -Wall -fPIC -fno-tree-vrp -fstack-protector-strong -mtune=generic -MD -MF x.d -o x.o'
gives 0 'cc -Wp,-MD,x.d,-D_FORTIFY_SOURCE=2 --param ssp-buffer-size=4 --target=x86_64-linux-gnu'

echo '@inner.rsp' >build/outer.rsp
printf -- '-O2\r\n"-DFAULTY=a b"\r\n' >build/inner.rsp
gives 1 'cc @outer.rsp'
gives 1 'cc -Wp,-DOTHER,-DFAULTY'
gives 1 'cc -Xpreprocessor -DFAULTY'
gives 1 'cc -mavx2'
gives 1 'cc -march=haswell'
gives 1 'cc -include config.h -Iheaders'
gives 1 'clang -Xclang -include-pch -Xclang headers/config.h.pch -Xclang -include -Xclang headers/config.h'
gives 1 'clang -include-pch headers/config.h.pch'
gcc -x c-header build/headers/config.h -o build/headers/config.h.gch
gives 1 'gcc -Winvalid-pch -include headers/config.h'
command=$(grep -m 1 -o ' cc -fsanitize.* &&' "$(find . -path '*lazyheap-out/*-assertion.c' | head -n 1)")
expect_status 0 bash -c "clang ${command# cc } true"

gives 0 'cc -fno-wrapv -fwrapv' --entry sum
gives 1 'cc -fwrapv -fno-wrapv' --entry sum
gives 1 'cc -fno-strict-overflow' --entry sum -- -fstrict-overflow
gives 0 'cc -Ofast'
gives 3 'cc -Ofast' --entry is_number
expect_text '-ffast-math'
gives 3 'cc -mfma' --entry fused
gives 0 'cc -mfma -ffp-contract=off' --entry fused

for flag in -funsigned-bitfields -fplan9-extensions -fsingle-precision-constant -mno-such-thing; do
    gives 2 "gcc $flag"
    expect_text "$flag"
done
gives 2 'cc @absent.rsp'
expect_text absent.rsp
echo '@circle.rsp' >build/circle.rsp
gives 2 'cc @circle.rsp'
expect_text 'in a circle'
for word in -m32 -mfpmath=387 aarch64-linux-gnu x86_64-w64-windows-gnu; do
    gives 3 "clang $([[ $word == -* ]] || echo --target=)$word"
    expect_text "$word"
done
gives 3 /opt/bin/arm-none-eabi-gcc
expect_text arm-none-eabi-gcc

builds 'cc -o static/code.o' 'cc -fPIC -Dshared_EXPORTS -o shared/code.o'
expect_status 0 "$LAZYHEAP" check code.c -p build --scope 1
builds 'cc -o release/code.o' 'cc -DFAULTY -o debug/code.o'
expect_status 2 "$LAZYHEAP" check code.c -p build --scope 1
expect_text "differ in \`FAULTY\`"
expect_status 0 "$LAZYHEAP" check code.c -p build --scope 1 --built-with release/
expect_status 1 "$LAZYHEAP" check code.c -p build --scope 1 --built-with debug/

builds cc
echo '#include "code.c"' >unbuilt.c
expect_status 0 "$LAZYHEAP" check unbuilt.c -p build --scope 1
expect_text "unbuilt.c has the flags that the build gives $(realpath code.c)"
