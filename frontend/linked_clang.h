/* clang's front end, linked in. Loading the program `clang` takes longer than compiling most files.
 */
#pragma once

/* Does as `clang -c -emit-llvm -o -` would with no pass, and returns its status. argv[0] is that
 * program, beside which its headers lie. It may crash or never end, so it is for a child process.
 */
int linked_clang_main(const char *const argv[]);
