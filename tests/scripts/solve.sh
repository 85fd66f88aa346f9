#!/usr/bin/env bash
# `solve` completes what can be completed, says why not otherwise, and reads back what it prints.
# shellcheck source=tests/support/expect.sh
source "$SOURCE_DIR/tests/support/expect.sh"

# solve STATUS JSON: with the files and options in `program`.
solve() {
    printf '%s' "$2" >partial.json
    expect_status "$1" "$LAZYHEAP" solve "${program[@]}" --partial partial.json --json
}

yes_to() {
    solve 0 "$1"
    expect_json ".satisfiable == true and (.witness | ${2:-true})"
    cp stdout first.json
    solve 0 "$(cat first.json)"
    [[ $(jq .witness stdout) == "$(jq .witness first.json)" ]] || fail "the witness changed: $1"
}

no_to() {
    solve 0 "$1"
    expect_json '.satisfiable == false and .witness == null'
    expect_text "$2"
}

example() {
    program=("$SOURCE_DIR/examples/$1.c" --scope "$2")
    [[ ! -f $SOURCE_DIR/examples/$1.fin ]] || program+=(--fin "$SOURCE_DIR/examples/$1.fin")
}

# A black child needs a sibling, so the witness has a node that was not given.
example tree_rb 3
black_child='"a": {"link.rbe_left": "b", "key": 7.0}, "b": {"link.rbe_color": 0}'
yes_to "{\"objects\": {\"tree\": {\"rbh_root\": \"a\"}, $black_child}}" '.objects | length == 4'
expect_json '.witness.objects[1].fields[0] == {"name": "key", "value": "7"}'
example tree_rb 2
no_to "{\"objects\": {\"tree\": {\"rbh_root\": \"a\"}, $black_child}}" 'accepts no completion'
no_to '{"objects": {"tree": {"rbh_root": "a"}, "a": {"link.rbe_color": 5}}}' 'outside its domain'
example tree_rb 1
no_to "{\"objects\": {\"tree\": {\"rbh_root\": \"a\"}, $black_child}}" 'no room'

example urcu_list 3
yes_to '{"arguments": {"queue": "q"}, "objects": {"q": {"length": 2, "jobs.prev": "&j.link"}, "j": {}}}' '.objects | length == 3'
no_to '{"objects": {"queue": {"length": 1, "jobs.next": "&queue.jobs"}}}' 'accepts no completion'
yes_to $'\xef\xbb\xbf{\r\n\t"objects": {"queue": {"jobs.next": "&né.link"}, "né": {}}\r\n}'
solve 2 '{"objects": {"queue": {"lenght": 1}}}'
expect_text "did you mean \`length\`?"
solve 2 '{"objects": {"queue": {"jobs.next": "nul"}}}'
expect_text "did you mean \`null\`?"
solve 2 '{"objects": {"queue": {"length": -1}}}'
expect_text 'not a value of its type'
solve 2 '{"objects": {"stray": {}}}'
expect_text "to \`stray\`"
solve 2 $'{\n"objects": }'
expect_text 'partial.json:2:'

example tagged_tree 3
yes_to '{"objects": {"tree": {"root": "&a.rb"}, "a": {"rb.child[0]": "&b.rb"}, "b": {"rb.parent_color": "&a.rb + 1"}}}' '.objects | length == 4'
example generic_set 2
yes_to '{"objects": {"set": {"compare": "descending", "first": "c"}, "c": {"data": "r"}, "r": {"id": 3}}}'
example free_list 2
yes_to '{"objects": {"free_list": {"value": "a"}, "a": {"next": "b"}, "b": {}}}' '.objects | length == 3'
no_to '{"objects": {"free_list": {"value": "a"}, "a": {"next": "a"}}}' 'accepts no completion'

# The array's length is left open, and only the longest will do.
example utarray 3
yes_to '{"objects": {"array": {"i": 3, "d": "d"}, "d": {"[0..1]": 9}}}' '.objects[1].type == "int[3]"'
no_to '{"objects": {"array": {"n": 1, "d": "d"}, "d": {"[1]": 9}}}' 'cannot be'

program=("$SOURCE_DIR/tests/data/finitization_types.c" --fin "$SOURCE_DIR/tests/fuzz/corpus/fin_fuzz/variants.fin")
program+=(--entry value)
yes_to '{"arguments": {"value": "v"}, "objects": {"v": {"as.rest": "w"}, "w": {"kind": "NUMBER"}}}' '.objects[0].fields | any(.value == "LIST")'
no_to '{"objects": {"value": {"as.number": 1, "kind": "LIST"}}}' 'cannot be'
program[-1]=numbers
yes_to "{\"objects\": {\"numbers\": {\"ratio\": 2.0, \"low\": -4, \"name[0]\": \"'x'\", \"name[1]\": 10, \"flags\": 3}}}"

cat >unknown.c <<'END'
_Bool missing(int);
_Bool repOK(int x) { return missing(x); }
END
program=(unknown.c)
solve 3 '{}'
expect_json '.satisfiable == null'

# Cut down to its links, each structure that `generate` lists is completed to that same structure.
example tree_rb 4
expect_status 0 "$LAZYHEAP" generate "${program[@]}" --json
links='.objects[].fields |= map(select(.name | test("root|left|right|color")))'
jq -c ".list[] | $links" stdout >structures
(($(wc -l <structures) == 1 + 1 + 2 + 2 + 4)) || fail "not the red-black trees of up to 4 nodes"
while read -r structure; do
    solve 0 "$structure"
    [[ $(jq -c ".witness | $links" stdout) == "$structure" ]] || fail "changed: $structure"
done <structures
