#!/bin/bash
# Sourced by each command test: a home of its own, and short ways to make skills.

export HOME=$PWD/home
unset XDG_DATA_HOME XDG_CONFIG_HOME SKILLVET_REGISTRY SKILLVET_USER SKILLVET_PASSPHRASE http_proxy https_proxy HTTP_PROXY HTTPS_PROXY ALL_PROXY all_proxy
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
    skillvet "$@" 2>&1 | sed -E "s|$PWD/||g; s|home/.local/share/skillvet/registry|REGISTRY|g
        s/[0-9]{4}-[0-9]{2}-[0-9]{2}(T[0-9:]{8}Z)?/DATE/g; s|SHA256:[A-Za-z0-9+/]{43}|KEY|g
        s/sha256:[0-9a-f]+/DIGEST/g; s|root [A-Za-z0-9+/]{43}=|root HASH|; s/\b($(ids))\b/ID/g"
    return "${PIPESTATUS[0]}"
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
