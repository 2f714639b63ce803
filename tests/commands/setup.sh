#!/bin/bash
# Sourced by each command test: a home of its own, and short ways to make skills.

export HOME=$PWD/home
unset XDG_DATA_HOME XDG_CONFIG_HOME SKILLVET_REGISTRY SKILLVET_USER SKILLVET_PASSPHRASE http_proxy https_proxy HTTP_PROXY HTTPS_PROXY ALL_PROXY all_proxy
unset "${!OPENCLAW_@}" CLAUDE_CONFIG_DIR CODEX_HOME
export GIT_CONFIG_NOSYSTEM=1 GIT_AUTHOR_NAME=test GIT_AUTHOR_EMAIL=test@a.example
export GIT_COMMITTER_NAME=test GIT_COMMITTER_EMAIL=test@a.example
export REGISTRY=$HOME/.local/share/skillvet/registry
mkdir "$HOME"
cp -r "$TESTDIR/../../examples" .

# skill FOLDER [BODY]
skill() {
    mkdir -p "$1"
    printf -- '---\nname: %s\ndescription: A sample.\n---\n%s\n' "$(basename "$1")" "${2:-Say hello.}" >"$1/SKILL.md"
}

# json FILTER ARGUMENT...: runs skillvet, filters its objects with jq, and keeps its exit code.
json() {
    local output status
    output=$(skillvet "${@:2}" --format json)
    status=$?
    jq -rc "$1" <<<"$output"
    return $status
}

# publish SOURCE [OPTION...]
publish() {
    skillvet review approve "$(json .id submit "$@")" >/dev/null
}

# as USER COMMAND...
as() {
    SKILLVET_USER=$1 "${@:2}"
}

# plain ARGUMENT...: runs skillvet, and masks what differs from run to run.
plain() {
    local status output=$TMPDIR/plain.$BASHPID
    skillvet "$@" >"$output" 2>&1
    status=$?
    sed <"$output" -E "s|$PWD/||g; s|${URL:-URL}|URL|g; s|home/.local/share/skillvet/registry|REGISTRY|g
        s/[0-9]{4}-[0-9]{2}-[0-9]{2}(T[0-9:]{8}Z)?/DATE/g; s|SHA256:[A-Za-z0-9+/]{43}|KEY|g
        s/sha256:[0-9a-f]+/DIGEST/g; s|hash [A-Za-z0-9+/]{43}=|hash HASH|; s/\b($(ids))\b/ID/g"
    return $status
}

ids() {
    sqlite3 -readonly "$REGISTRY/registry.db" "SELECT coalesce(group_concat(id, '|'), 'ID') FROM submissions" \
        2>/dev/null || echo ID
}

# await COMMAND...: until it succeeds, for at most 30 seconds.
await() {
    for _ in $(seq 600); do
        "$@" && return
        sleep 0.05
    done
    echo "gave up waiting for: $*"
    return 1
}

free_port() {
    python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])'
}

listening() {
    (: </dev/tcp/127.0.0.1/"$1") 2>/dev/null
}

# Ends what a test started, however the test ends.
started=()
trap 'kill -9 "${started[@]}" 2>/dev/null' EXIT

# start NAME COMMAND...: in the background, with its output in NAME.log and its process id in $NAME.
start() {
    "${@:2}" >>"$1.log" 2>&1 &
    printf -v "$1" %s $!
    started+=($!)
    disown
}

has_ended() {
    ! kill -0 "$1" 2>/dev/null
}

# stop PID [SIGNAL]
stop() {
    kill -"${2:-TERM}" "$1" && await has_ended "$1"
}

# serve [OPTION...]: serves $REGISTRY at $URL, which stays the same from one start to the next.
serve() {
    PORT=${PORT:-$(free_port)}
    URL=http://127.0.0.1:$PORT
    start server skillvet serve --listen "127.0.0.1:$PORT" "$@"
    await listening "$PORT"
}

# add_user NAME [OPTION...]: keeps the token in NAME.token.
add_user() {
    json .token user add "$@" >"$1.token"
}

# by USER COMMAND...: at the server, from a home of that user's own.
by() {
    SKILLVET_TOKEN=$(cat "$1.token" 2>/dev/null) SKILLVET_REGISTRY=$URL HOME=$PWD/homes/$1 "${@:2}"
}

# get USER PATH [CURL-OPTION...]
get() {
    local token
    token=$(cat "$1.token" 2>/dev/null)
    curl -s ${token:+-H "Authorization: Bearer $token"} "${@:3}" "$URL$2"
}

# ask USER PATH [CURL-OPTION...]: the body, masked, and then the status.
ask() {
    local reply
    reply=$(get "$@" -w ' %{http_code}' | tr -d '\n')
    sed -E "s|$URL|URL|g; s/[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9:]{8}Z/DATE/g; s/\b($(ids))\b/ID/g" <<<"$reply"
}

# release AUTHOR SOURCE [OPTION...]: through the server, approved by the user rita.
release() {
    by rita skillvet review approve "$(by "$1" json .id submit "${@:2}")" --reason Fine. >/dev/null
}

# grant FOLDER [CAPABILITY...]: publishes the skill there, or a new one, with those too, and installs it.
grant() {
    local capability allowed=()
    [ -d "$1" ] || skill "$1"
    for capability in "${@:2}"; do
        allowed+=(--allow "$capability")
    done
    skillvet review approve "$(json .id submit "$1")" --reason Fine. "${allowed[@]}" >/dev/null &&
        skillvet install "$(basename "$1")" >/dev/null
}

# receipt FOLDER: as ClawHub's client leaves it after installing ann's version 3.0.0 of those files.
receipt() {
    local fingerprint
    fingerprint=$(cd "$1" && find . -type f -printf '%P\n' | sort -f | while read -r path; do
        echo "$path:$(sha256sum <"$path" | cut -c-64)"
    done | head -c -1 | sha256sum | cut -c-64)
    mkdir "$1/.clawhub"
    jq -n --arg slug "${1##*/}" --arg fingerprint "$fingerprint" '{registry: "https://hub.example", $slug, $fingerprint,
        ownerHandle: "ann", installedVersion: "3.0.0", installedAt: 1767225600000}' >"$1/.clawhub/origin.json"
    find "$1" -type f -exec touch -d 2026-01-01 {} +
}
