#!/usr/bin/env bash
# Rules with no effect are errors, and the reproducers of dead, borrowed and old objects fail natively.
# shellcheck source=tests/support/expect.sh
source "$SOURCE_DIR/tests/support/expect.sh"

cat >arena.c <<'END'
struct header { int size; };
struct link { struct link *next; };
struct arena { char bytes[8]; struct link head; };
struct other { int count; };
static int size_of(const struct header *header) { return header->size; }
int check_size(struct arena *arena) { return size_of((struct header *)arena->bytes); }
void check_other(struct other *other) {}
END
for line in 'header.size in 1' 'pool header = 2' 'borrowed header' 'borrowed link.next'; do
    printf '# idle\n%s\n' "$line" >arena.fin
    expect_status 2 "$LAZYHEAP" check arena.c --fin arena.fin --scope 1
    expect_text "arena.fin:2:"
    expect_text "this has no effect"
done
echo 'other.count in 1' >arena.fin
expect_status 0 "$LAZYHEAP" check arena.c --fin arena.fin --scope 1 --entry check_size

# reproduces FILE ENTRY TEXT: the failure's reproducer fails, and prints the text.
reproduces() {
    local file=$SOURCE_DIR/tests/programs/finitizations/$1 rules=()
    [[ -e $file.fin ]] && rules=(--fin "$file.fin")
    expect_status 1 "$LAZYHEAP" check "$file.c" "${rules[@]}" --scope 3 --entry "$2"
    cc -w -fsanitize=address,undefined -I lazyheap-out lazyheap-out/"$1-$2"-*.c
    if ./a.out >stdout 2>stderr; then
        fail "the reproducer of $2 passes"
    fi
    expect_text "$3"
}

reproduces dead_slots follows_child_of_leaf heap-use-after-free
reproduces borrowed frees_task "attempting free"
reproduces old_state loses_a_key "has(before->first, other)"
reproduces old_state is_no_root LeakSanitizer
reproduces raw_bytes compared_padding "keys[0].kind"
reproduces tested_values sentinel_of_other_type "ends->last"
