  $ . "$TESTDIR/setup.sh"; export SKILLVET_USER=author
  $ skill notes; publish notes; skill todo; publish todo
  $ skillvet install notes >/dev/null; skillvet install todo@1.0.0 >/dev/null; skill skills/own; plain update
  author/notes@1.0.0: up to date
  skillvet: skills/own: left alone, as it is not an install from this registry
  author/todo@1.0.0: pinned

An update keeps what the skill wrote beside its code, and passes over a pinned version.

  $ mkdir skills/notes/state; echo kept >skills/notes/state/db
  $ skill notes Second; publish notes; skill todo Second; publish todo; plain list
  author/notes@1.0.0                      has-local-files, update to 1.0.1
  skills/own                              unsigned
  author/todo@1.0.0                       verified, pinned
  $ plain update; cat skills/notes/state/db; tail -n 1 skills/notes/SKILL.md
  author/notes@1.0.0: updated to 1.0.1
  skillvet: skills/own: left alone, as it is not an install from this registry
  author/todo@1.0.0: pinned
  kept
  Second

It asks before a skill gets new capabilities.

  $ skill notes $'```sh\ncurl https://api.notes.example/v1\n```'; publish notes; plain update notes </dev/null
  author/notes@1.0.2 may do more than 1.0.1:
    + network:api.notes.example
    + exec:curl
  skillvet: author/notes@1.0.1 was not updated; pass --yes to allow the new capabilities
  author/notes@1.0.1: not updated to 1.0.2
  [2]
  $ script -qec 'skillvet update notes' /dev/null <<<n >/dev/null; json .version list | head -n 1
  1.0.1
  $ script -qec 'skillvet update notes' /dev/null <<<y >/dev/null; json .version list | head -n 1
  1.0.2

It never goes back, and loses no edit.

  $ skillvet revoke notes@1.0.2 --reason 'It phones home.' --yes >/dev/null; plain update notes; plain list
  skillvet: skills/notes: author/notes@1.0.2 was revoked: It phones home.
  Nothing replaces it; `skillvet uninstall notes` removes it.
  author/notes@1.0.2                      was revoked: It phones home.
  skills/own                              unsigned
  author/todo@1.0.0                       verified, pinned
  $ skill notes Fourth; publish notes; echo mine >>skills/notes/SKILL.md; plain update notes
  skillvet: skills/notes: author/notes@1.0.2 was revoked: It phones home.
  skillvet: skills/notes has local changes, which `skillvet verify` lists; move it away, or pass --force to replace it
  [2]
  $ plain update notes --force; cat skills/notes/state/db
  skillvet: skills/notes: author/notes@1.0.2 was revoked: It phones home.
  author/notes@1.0.2: updated to 1.0.3
  kept

Installing without a version lifts the pin. Uninstalling takes only what was installed.

  $ skillvet install todo >/dev/null; json '[.name, .version, .pinned]' list
  ["notes","1.0.3",false]
  [null,null,false]
  ["todo","1.0.1",false]
  $ plain uninstall todo own notes ../notes; find skills -type f | sort
  Removed author/todo@1.0.1 from skills
  skillvet: skills/own is not a verified install; pass --force to remove it anyway
  skillvet: skills/notes has local files that would be lost, such as state/db; pass --force to remove it anyway
  skillvet: '../notes' is not a skill's name: expected [OWNER/]SLUG[@VERSION]
  skills/notes/.skillvet/SHA256SUMS
  skills/notes/.skillvet/attestation.json
  skills/notes/.skillvet/keys.json
  skills/notes/SKILL.md
  skills/notes/state/db
  skills/own/SKILL.md

A name in the frontmatter that would shadow another skill is warned of.

  $ skill skills/folder; sed -i 's/^name:.*/name: todo/' skills/folder/SKILL.md; plain install todo | head -n 1
  skillvet: warning: skills/todo loads as "todo", and so does skills/folder; one will shadow the other

The gate allows what is published and not revoked, and blocks all else with the reason.

  $ gate() { jq -n --arg path "$PWD/$1" '{protocolVersion: 1, targetType: "skill", sourcePath: $path, sourcePathKind: "directory"}' | plain gate; }
  $ cp -r todo staged; gate staged; echo '{}' >staged/_meta.json; gate staged
  {"protocolVersion":1,"decision":"allow","reason":"skillvet: author/todo@1.0.1, approved by author"}
  {"protocolVersion":1,"decision":"allow","reason":"skillvet: author/todo@1.0.1, approved by author"}
  $ echo 'echo hello' >staged/.hidden.sh; gate staged; rm staged/.hidden.sh
  {"protocolVersion":1,"decision":"block","reason":"skillvet: this content (DIGEST) is not published in REGISTRY; `skillvet submit` queues it for review"}
  $ mkdir -p staged/node_modules/a; touch staged/node_modules/a/index.js; gate staged; rm -r staged/node_modules
  {"protocolVersion":1,"decision":"block","reason":"skillvet: this content (DIGEST) is not published in REGISTRY; `skillvet submit` queues it for review"}
  $ ln -s /etc staged/link; gate staged; rm staged/link
  {"protocolVersion":1,"decision":"block","reason":"skillvet: link is a link to /etc, which no release has"}
  $ gate skills/own; gate missing; echo nonsense | plain gate
  {"protocolVersion":1,"decision":"block","reason":"skillvet: this content (DIGEST) is not published in REGISTRY; `skillvet submit` queues it for review"}
  {"protocolVersion":1,"decision":"block","reason":"skillvet: missing: No such file or directory"}
  {"protocolVersion":1,"decision":"block","reason":"skillvet: the request: invalid JSON at line 1: '[' or '{' expected near 'nonsense'"}
  $ skillvet revoke todo --reason Harmful. --yes &>/dev/null; gate staged
  {"protocolVersion":1,"decision":"block","reason":"skillvet: author/todo@1.0.1 was revoked: Harmful."}

A rescan queues what got worse under today's rules and policy, and revokes nothing.

  $ publish examples/weather; plain rescan
  4 releases scanned, 0 queued for review
  $ echo 'hosts: {deny: [api.weather.example]}' >"$REGISTRY/policy.yaml"; plain rescan; plain rescan
  author/weather@1.0.0 got worse:
    SKILL.md:1: high: The policy does not allow this: network:api.weather.example [policy/denied]
  ID  author/weather@1.0.0  published
  Next, a reviewer runs: skillvet review show ID
  4 releases scanned, 1 queued for review
  4 releases scanned, 0 queued for review
  $ plain review list; json .version info weather
  ID                VERDICT     STATE              SUBMITTED   NAME
  ID  suspicious  published, queued  DATE  author/weather@1.0.0
  1.0.0
  $ json .state review reject $(json .id review list) --reason 'That host is denied now.'; plain install weather
  revoked
  skillvet: author/weather@1.0.0 was revoked: That host is denied now.
  [1]
