#!/usr/bin/env bash
# Merged shards give the whole run's answer, and nothing less than all of them gives "holds".
# shellcheck source=tests/support/shards.sh
source "$SOURCE_DIR/tests/support/shards.sh"
cp "$SOURCE_DIR/tests/data/spread.c" .

same_as_whole 0 holds 5 --scope 10 --jobs 3
expect_json '.paths == 23714 + 1'
same_as_whole 0 tiny 3 --scope 2 --strategy LIHYBRID
same_as_whole 1 fails 4 --scope 9 --entry faulty
test -f "$(jq -r '.failures[0].reproducer' stdout)"
same_as_whole 1 all 3 --scope 9 --entry faulty --keep-going --jobs 2

run_shards never 2 --scope 1 --entry never
expect_status 2 "$LAZYHEAP" merge never/*.json
expect_text "assumed away"

expect_status 3 "$LAZYHEAP" merge holds/{1,4,4}.json
expect_text "shards 2-3, 5 of 5 are missing"
expect_status 0 "$LAZYHEAP" merge holds/*.json holds/2.json --json
expect_json '.paths == 23715'

head -c 200 holds/5.json >cut.json
expect_status 3 "$LAZYHEAP" merge holds/[1-4].json cut.json
expect_text "shard 5 of 5 is missing"
{ printf '\xef\xbb\xbf\r\n' && sed 's/$/\r/' holds/5.json; } >saved.json
expect_status 0 "$LAZYHEAP" merge holds/[1-4].json cut.json saved.json

jq '.entries[0].seal = "1"' holds/5.json >other-deal.json
expect_status 3 "$LAZYHEAP" merge holds/[1-4].json other-deal.json
jq 'del(.entries[0].gaps)' holds/5.json >broken.json
expect_status 2 "$LAZYHEAP" merge holds/[1-4].json broken.json

expect_status 3 "$LAZYHEAP" check spread.c --scope 40 --shard 1/1 --timeout 2 --json
mv stdout stopped.json
expect_status 3 "$LAZYHEAP" merge stopped.json
expect_text "shard 1 of 1 is unfinished"

sed 's/> 100/> 101/' spread.c >edited.c
echo 'node.key in 0 .. 3' >keys.fin
for other in 'edited.c --scope 10' 'spread.c --scope 9' 'spread.c --scope 10 --ignore leak' \
    'spread.c --scope 10 --fin keys.fin'; do
    read -ra words <<<"$other"
    "$LAZYHEAP" check "${words[@]}" --shard 5/5 --json >other.json
    expect_status 2 "$LAZYHEAP" merge holds/[1-4].json other.json
    expect_text "different runs"
done
expect_status 2 "$LAZYHEAP" check spread.c --shard 1/2

spread=$SOURCE_DIR/scripts/spread_parallel.sh
export PARALLEL_HOME=$PWD
cp spread.c "a \$b {} 'c.c"
check=(check "a \$b {} 'c.c" --scope 8)
expect_status 0 "$spread" 3 "my work" "${check[@]}"
expect_text "2057 paths"
rm "my work"/*/2.json
expect_status 0 "$spread" 3 "my work" "${check[@]}"
expect_text "Running 1 of 3 shards"
sed -i 's/root->key = 0;//; s/if (size(root) > 100)/assert(size(root) < 8);/' "${check[1]}"
expect_status 1 "$spread" 3 "my work" "${check[@]}"

expect_status 0 "$spread" 2 rows sweep LinkedList --method add --scope 2 --strategy LISSA,DRIVER
cp rows/LinkedList-results.csv before.csv
(($(wc -l <before.csv) == 5)) || fail "not two strategies at two scopes"
expect_status 0 "$spread" 2 rows sweep LinkedList --method add --scope 2 --strategy LISSA,DRIVER
cmp before.csv rows/LinkedList-results.csv

# A stand-in for Slurm, whose arrays have at most two tasks.
mkdir slurm
cat >slurm/scontrol <<'END'
#!/usr/bin/env bash
echo 'MaxArraySize            = 2'
END
cat >slurm/sbatch <<'END'
#!/usr/bin/env bash
[[ $* =~ --array\ 0-([01])\  ]] || exit 1
for index in $(seq 0 "${BASH_REMATCH[1]}"); do SLURM_ARRAY_TASK_ID=$index bash "${@: -2}"; done
END
chmod +x slurm/*
PATH=$PWD/slurm:$PATH expect_status 0 "$SOURCE_DIR/scripts/spread_slurm.sh" 5 arrays check spread.c --scope 8
expect_text "2057 paths"
