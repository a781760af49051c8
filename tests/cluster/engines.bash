# Slurm and sshd, as this user, on loopback, with all their files in one temporary folder.
# shellcheck shell=bash

PATH=$PATH:/usr/sbin

# Prints so many ports that nothing listens on.
free_ports() {
    python3 -c '
import socket, sys
sockets = [socket.create_server(("127.0.0.1", 0)) for _ in range(int(sys.argv[1]))]
print(*(s.getsockname()[1] for s in sockets))' "$1"
}

# daemon NAME COMMAND...: runs it in the background until stop_engines.
daemon() {
    "${@:2}" >"$ENGINES/$1.log" 2>&1 </dev/null 3>&- &
    echo "$! $1" >>"$ENGINES/daemons"
}

# comes_up COMMAND...: waits until it succeeds, or shows the daemons' logs.
comes_up() {
    eventually "$@" || { tail -n 20 "$ENGINES"/*.log && return 1; }
}

open_engines() {
    ENGINES=$(mktemp -d)
    export ENGINES
    chmod 711 "$ENGINES" # munged insists that all may reach its socket
    : >"$ENGINES/daemons"
}

is_gone() {
    [[ $(ps -o stat= -p "$1") != [^Z]* ]]
}

stop_engines() {
    local pid
    while read -r pid _; do
        kill "$pid" 2>/dev/null || continue
        eventually is_gone "$pid" || kill -KILL "$pid"
    done < <(tac "$ENGINES/daemons")
    rm -rf "$ENGINES"
}

# The addresses that the daemons listen on, each once.
listening_addresses() {
    local pid
    while read -r pid _; do
        ss -Hltnp | awk -v owner="pid=$pid," 'index($0, owner) { sub(/:[0-9]+$/, "", $4); print $4 }'
    done <"$ENGINES/daemons" | sort -u
}

# Slurm listens either everywhere or on the address of the machine's name.
slurm_address() {
    getent ahostsv4 "$(hostname)" | awk 'NR == 1 && /^127\./ { print $1 }' | grep .
}

node_is_idle() {
    [[ $(sinfo --noheader --format=%t) == idle ]]
}

# One node that claims four CPUs, whatever the machine has.
start_slurm() {
    local address controller node
    address=$(slurm_address)
    read -r controller node < <(free_ports 2)
    export SLURM_CONF=$ENGINES/slurm.conf
    mkdir "$ENGINES/state" "$ENGINES/spool"
    (umask 077 && head -c 128 /dev/urandom >"$ENGINES/munge.key")
    cat >"$SLURM_CONF" <<CONFIG
ClusterName=test
SlurmctldHost=$(hostname -s)($address)
SlurmctldPort=$controller
SlurmdPort=$node
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthType=auth/munge
AuthInfo=socket=$ENGINES/munge.socket
StateSaveLocation=$ENGINES/state
SlurmdSpoolDir=$ENGINES/spool
SlurmctldPidFile=$ENGINES/slurmctld.pid
SlurmdPidFile=$ENGINES/slurmd.pid
ProctrackType=proctrack/pgid
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0,sched_interval=1
SlurmdParameters=config_overrides
ReturnToService=2
NodeName=node1 NodeHostname=$(hostname -s) NodeAddr=$address CPUs=4
PartitionName=main Nodes=node1 Default=YES State=UP
CONFIG
    daemon munged munged --foreground --force --key-file="$ENGINES/munge.key" \
        --socket="$ENGINES/munge.socket" --pid-file="$ENGINES/munged.pid" \
        --seed-file="$ENGINES/munged.seed" --log-file="$ENGINES/munged.log"
    comes_up test -S "$ENGINES/munge.socket"
    daemon slurmctld slurmctld -D -c
    daemon slurmd slurmd -D -c -N node1
    comes_up node_is_idle
}

# start_host NAME PORT: its home, cache and temporary folder lie in $ENGINES/NAME.
start_host() {
    local home=$ENGINES/$1
    mkdir -p "$home/tmp"
    cat >"$ENGINES/$1.conf" <<CONFIG
ListenAddress 127.0.0.1:$2
HostKey $ENGINES/host_key
PidFile none
AuthorizedKeysFile $ENGINES/user_key.pub
AuthenticationMethods publickey
DisableForwarding yes
PermitUserRC no
StrictModes no
UsePAM no
SetEnv HOME=$home TMPDIR=$home/tmp ASAN_OPTIONS=exitcode=99
CONFIG
    printf 'Host %s\n    Port %s\n' "$1" "$2" >>"$ENGINES/ssh.conf"
    daemon "$1" "$(command -v sshd)" -D -e -f "$ENGINES/$1.conf"
}

# The hosts alpha and beta, and one called down that refuses connections.
start_hosts() {
    local alpha beta down
    read -r alpha beta down < <(free_ports 3)
    ssh-keygen -q -t ed25519 -N '' -f "$ENGINES/host_key"
    ssh-keygen -q -t ed25519 -N '' -f "$ENGINES/user_key"
    echo "test $(cat "$ENGINES/host_key.pub")" >"$ENGINES/known_hosts"
    cat >"$ENGINES/ssh.conf" <<CONFIG
HostName 127.0.0.1
HostKeyAlias test
UserKnownHostsFile $ENGINES/known_hosts
IdentityFile $ENGINES/user_key
IdentitiesOnly yes
IdentityAgent none
KexAlgorithms curve25519-sha256
Host down
    Port $down
CONFIG
    # Root's sshd drops its privileges in this empty folder, whose path is built in. It stays,
    # since another sshd may have come to rely on it.
    ((EUID != 0)) || mkdir -p /run/sshd
    start_host alpha "$alpha"
    start_host beta "$beta"
    export PARALLEL_SSH="ssh -F $ENGINES/ssh.conf"
    comes_up ssh -F "$ENGINES/ssh.conf" alpha true
    comes_up ssh -F "$ENGINES/ssh.conf" beta true
}
