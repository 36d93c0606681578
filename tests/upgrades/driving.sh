#!/usr/bin/env bash
# For the scripts beside this one: servers on loopback, and players who come by OpenSSH. It makes a
# folder to work in, goes there, and at the exit ends what was started and removes the folder.
work=$(mktemp -d /tmp/gloam-test-XXXXXX)
chmod 755 "$work"
cd "$work" || exit
# No key of these servers may become a trusted one.
export XDG_CONFIG_HOME=$work/config
password='moth and lamp'
declare -A ssh_ports web_ports server_ids keyboards

finish() {
  local status=$? job
  ((status == 0)) || tail -n 20 ./*.log >&2
  # The newest job is ended first, since the first server runs the database.
  for job in $(jobs -p | tac); do
    kill "$job" 2>/dev/null || true
    wait "$job" || true
  done
  rm -rf "$work"
}
trap finish EXIT
set -o errtrace
trap 'echo "failed at line $LINENO: $BASH_COMMAND" >&2' ERR

eventually() {
  local deadline=$((SECONDS + 90))
  until "$@"; do
    if ((SECONDS > deadline)); then
      echo "this never held: $*" >&2
      exit 1
    fi
    sleep 0.1
  done
}

# start_node NODE GLOAM [OPTION...]
start_node() {
  "$2" serve --data "$work/$1" --ssh 127.0.0.1:0 --telnet off --web 127.0.0.1:0 \
    --set "node.name=$1" --set node.drain_seconds=0 --set guests.installed=true \
    --set limits.spare_loopback=true --set challenges.daily=false --set challenges.weekly=false \
    "${@:3}" >"$1.greeting" 2>"$1.log" &
  server_ids[$1]=$!
  eventually grep -qs 'Signing key' "$1.greeting"
  ssh_ports[$1]=$(grep -oP '^ready.* ssh=127.0.0.1:\K\d+' "$1.greeting")
  web_ports[$1]=$(grep -oP '^ready.* web=127.0.0.1:\K\d+' "$1.greeting")
}

stop_node() {
  kill "${server_ids[$1]}"
  wait "${server_ids[$1]}"
}

# get NODE PATH, and shows NODE PATH PATTERN
get() { curl --disable --fail --silent --noproxy '*' "http://127.0.0.1:${web_ports[$1]}$2"; }
shows() { get "$1" "$2" >answer && grep -qE "$3" answer; }

printf '#!/bin/sh\necho "%s"\n' "$password" >askpass
chmod +x askpass
ssh=(env TERM=xterm-256color SSH_ASKPASS="$work/askpass" SSH_ASKPASS_REQUIRE=force
  ssh -F none -oStrictHostKeyChecking=accept-new -oUserKnownHostsFile="$work/known_hosts"
  -oHostKeyAlias=gloam -oUpdateHostKeys=no -oPubkeyAuthentication=no -oLogLevel=ERROR)

# ask NODE COMMAND...
ask() { "${ssh[@]}" -n -p "${ssh_ports[$1]}" play@127.0.0.1 "${@:2}"; }

# open_terminal TERMINAL NODE PLAYER [COMMAND...]. The pipe stays open, as a keyboard does.
open_terminal() {
  local keyboard
  mkfifo "$1.keys"
  exec {keyboard}<>"$1.keys"
  keyboards[$1]=$keyboard
  "${ssh[@]}" -tt -p "${ssh_ports[$2]}" "$3@127.0.0.1" "${@:4}" <&"$keyboard" >"$1.screen" 2>"$1.log" &
}

# press TERMINAL KEYS, and await TERMINAL WORD. A screen's spaces may be sent as moves.
press() { printf '%b' "$2" >&"${keyboards[$1]}"; }
await() { eventually grep -qsa -- "$2" "$1.screen"; }

# await_game NODE ID FIELD VALUE
await_game() { eventually shows "$1" "/api/v1/games/$2" "\"$3\": *\"?$4\\b"; }

# begin_sprint TERMINAL: from its first screen to turn 3.
begin_sprint() {
  await "$1" recommended
  press "$1" '\r'
  await "$1" Turn
  press "$1" '...'
}

give_up() { press "$1" 'Qyes\r'; }

# begin_nethack TERMINAL WORDS: makes a character, and names the first level.
begin_nethack() {
  await "$1" Shall
  press "$1" y
  await "$1" 'ok?'
  press "$1" y
  await "$1" More
  press "$1" '     '
  await "$1" Dlvl
  press "$1" '#annotate\r'
  await "$1" 'level?'
  press "$1" "$2\\r"
}

# tournament_file NAME
tournament_file() {
  printf 'name = "%s"\nmode = "sprint"\nstart = "now"\nend = 2099-01-01\n' "$1" >"$1.toml"
  echo "$1.toml"
}
