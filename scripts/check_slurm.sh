#!/usr/bin/env bash
# Usage: sudo scripts/check_slurm.sh
# Tries spread_slurm.sh on a one-node cluster that listens on loopback only, and stops it again.
set -euo pipefail
# Slurm listens on the address of the host's name, so the cluster gets a name of its own.
[[ $(hostname) == localhost ]] || exec unshare --uts bash -c 'hostname localhost && exec "$@"' - "$0"
# shellcheck source=setup.sh
source "$(dirname "$(realpath "$0")")/setup.sh"
# shellcheck source=tests/support/expect.sh
source "$project_root/tests/support/expect.sh"
install_packages slurm
find_lazyheap

scratch=$(mktemp -d)
daemons=()
trap '((${#daemons[@]} == 0)) || kill "${daemons[@]}"; wait; rm -rf "$scratch"' EXIT
cd "$scratch"
chmod 755 .
export SLURM_CONF=$scratch/slurm.conf
cat >slurm.conf <<END
ClusterName=trial
SlurmctldHost=localhost(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmctldPort=16817
SlurmdPort=16818
AuthInfo=socket=$scratch/munge.socket
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool
SlurmctldPidFile=$scratch/slurmctld.pid
SlurmdPidFile=$scratch/slurmd.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0
SlurmdParameters=config_overrides
MailProg=/bin/true
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=localhost Default=YES
END

await() {
    for _ in {1..150}; do
        "$@" && return
        sleep 0.2
    done
    fail "still not: $*"$'\n'"$(tail ./*.log)"
}

is_idle() {
    [[ $(sinfo -h -o %t 2>/dev/null) == idle ]]
}

mungekey --create --keyfile munge.key
munged --foreground --key-file "$scratch/munge.key" --socket "$scratch/munge.socket" \
    --pid-file "$scratch/munge.pid" --seed-file "$scratch/munge.seed" 2>munge.log &
daemons+=($!)
await test -S munge.socket
for daemon in slurmctld slurmd; do
    "$daemon" -D >"$daemon.log" 2>&1 &
    daemons+=($!)
done
await is_idle
listeners=$(ss -Hltn 'sport = 16817 or sport = 16818' | awk '{ print $4 }' | sort | xargs)
[[ $listeners == '127.0.0.1:16817 127.0.0.1:16818' ]] || fail "Slurm listens on $listeners"

spread=$project_root/scripts/spread_slurm.sh
check=(check "$project_root/tests/data/spread.c" --entry check_trees --scope 11)
expect_status 0 "$spread" 4 work "${check[@]}"
expect_text '82500 paths'
rm work/*/3.json
expect_status 0 "$spread" 4 work "${check[@]}"
expect_text 'Running 1 of 4 shards'
expect_text '82500 paths'
expect_status 0 "$spread" 2 rows sweep LinkedList --method add --scope 2 --strategy LISSA,DRIVER
(($(wc -l <rows/LinkedList-results.csv) == 5)) || fail "the sweep lacks rows"
echo "Slurm ran a check, a missing shard and a sweep."
