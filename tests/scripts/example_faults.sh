#!/usr/bin/env bash
# A fault planted in a copy of each library is found, and its reproducer fails natively. With
# LAZYHEAP_THOROUGH set, each reproducer must also pass once the fault is taken out.
# shellcheck source=tests/support/expect.sh
source "$SOURCE_DIR/tests/support/expect.sh"

header_path() {
    cc -E -M -include "$1" -x c /dev/null | grep -o "[^ ]*/$1" | head -n 1
}

# plant EXAMPLE ENTRY SCOPE FILE SED-SCRIPT: FILE is a header, or the example itself.
plant() {
    local example=$1 entry=$2 scope=$3 file=$4 original
    mkdir -p "$example/$(dirname "$file")"
    cp "$SOURCE_DIR/examples/$example".* "$SOURCE_DIR"/examples/*.h "$example"
    original=$SOURCE_DIR/examples/$file
    [[ $file == *.c ]] || original=$(header_path "$file")
    sed -E "$5" "$original" >"$example/$file"
    ! cmp -s "$original" "$example/$file" || fail "no fault was planted for $example"

    local options=(--entry "check_$entry" --scope "$scope" -I "$PWD/$example" --out "$example/out")
    [[ ! -f $example/$example.fin ]] || options+=(--fin "$example/$example.fin")
    expect_status 1 "$LAZYHEAP" check "$example/$example.c" "${options[@]}" --json
    local reproducer
    reproducer=$(jq -r '.failures[0].reproducer' stdout)
    local build=(cc -w '-fsanitize=address,undefined' -I "$(dirname "$reproducer")" -I "$example"
        "$reproducer" -o "$example/run")
    "${build[@]}"
    if "$example/run" >native 2>&1; then
        fail "the reproducer for $example does not fail"
    fi
    grep -Eq 'Assertion|Sanitizer|runtime error' native || fail "$example: $(cat native)"
    [[ -n ${LAZYHEAP_THOROUGH-} ]] || return 0
    cp "$original" "$example/$file"
    "${build[@]}"
    ASAN_OPTIONS=detect_leaks=0 "$example/run" || fail "$example fails without the fault"
}

plant queue_slist remove 3 sys/queue.h 's/sle_next->field.sle_next;/sle_next->field.sle_next ? curelm->field.sle_next : NULL;/'
plant queue_list remove 3 sys/queue.h '/define\sLIST_REMOVE/,/while/ s/!= NULL/!= NULL \&\& 0/'
plant queue_stailq remove 3 sys/queue.h 's/stqh_last = &\(curelm\)->field.stqe_next/stqh_last = \&(head)->stqh_first/'
plant queue_tailq remove 3 sys/queue.h 's/tqh_last = \(elm\)->field.tqe_prev/tqh_last = \&(head)->tqh_first/'
plant queue_circleq remove 3 sys/queue.h 's/cqh_last = \(elm\)->field.cqe_prev/cqh_last = (head)->cqh_first/'
plant tree_rb remove 8 bsd/sys/tree.h 's/RB_COLOR\(tmp, field\) = RB_COLOR\(parent, field\)/RB_COLOR(tmp, field) = RB_RED/'
plant tree_splay remove 4 bsd/sys/tree.h 's/SPLAY_RIGHT\(\(head\)->sph_root, field\) = SPLAY_LEFT\(tmp, field\)/SPLAY_RIGHT((head)->sph_root, field) = NULL/'
plant utlist_ll sort 4 utlist.h 's/cmp\(_ls_p,_ls_q\) <= 0/_ls_qsize == 1 \&\& _ls_psize == 2 || cmp(_ls_p,_ls_q) <= 0/'
plant utlist_dl delete 3 utlist.h 's/\(head\)->prev = \(del\)->prev;/(head)->prev = (head);/'
plant utlist_cdl delete 3 utlist.h 's/if \(\(del\) == \(head\)\) \(head\)=\(del\)->next;//'
plant urcu_list add_tail 3 urcu/list.h 's/newp->prev = head->prev;/newp->prev = head->next;/'
plant urcu_hlist del 3 urcu/hlist.h 's/elem->next->prev = elem->prev;/elem->next->prev = elem;/'
plant utarray insert 3 utarray.h 's/\(\(a\)->i - \(j\)\)\*\(\(a\)->icd.sz\)\);/((a)->i - (j) + 1)*((a)->icd.sz));/'
plant uthash delete 2 uthash.h 's/if \(_hd_hh_del == \(head\)->hh.tbl->tail\)/if (0)/'
plant uthash_expanding add 2 uthash.h 's/_he_thh->hh_prev = NULL;//'
plant tagged_tree insert 4 tagged_tree.c 's/\(uintptr_t\)parent \| \(node->parent_color & 1\)/(uintptr_t)parent/'
plant generic_set add 3 generic_set.c 's/\(struct cell\)\{data, \*link\}/(struct cell){data, set->first}/'
plant free_list release 3 free_list.c 's/while \(\*link && \(uintptr_t\)\*link < \(uintptr_t\)block\)/while (*link)/'
