  $ . "$TESTDIR/../commands/setup.sh"
  $ add_user ann; add_user rita --role reviewer; serve
  $ export CLAWHUB_DISABLE_TELEMETRY=1 DO_NOT_TRACK=1 DISABLE_TELEMETRY=1 NO_COLOR=1 NODE_COMPILE_CACHE=$PWD/compiled
  $ export CLAWHUB_REGISTRY=$URL CLAWHUB_SITE=$URL OPENCLAW_CLAWHUB_URL=$URL CLAWHUB_URL=$URL
  $ client() {
  >   local said status
  >   said=$(node "$CLIENTS/$1" "${@:2}" 2>&1 </dev/null); status=$?
  >   sed -E "s|$PWD/||g; s|$URL|URL|g; s/\b($(ids))\b/ID/g; s/[0-9]{4}-[0-9]{2}-[0-9]{2}[T0-9:.Z]*/DATE/g; s/ [0-9:]+ UTC//" <<<"$said" |
  >     LC_ALL=C sed -E 's/\xe2[\x80-\x9c].//g; s/^ +| +$//g; /^(- |$|Outcome: Safe|Overview|Details|License|Sel|Downloading|Installing)/d'
  >   return $status
  > }
  $ clawhub() { client clawhub/bin/clawdhub.js --workdir "$PWD/work" "$@"; }
  $ openclaw() { client openclaw/openclaw.mjs "$@"; }
  $ approve_all() { await by rita skillvet review approve --owner ann --yes --reason Fine. >/dev/null 2>&1; }
  $ skill demo; mkdir demo/scripts work; printf '#!/bin/sh\necho hi\n' >demo/scripts/run.sh; : >demo/empty.txt; echo x >'demo/Über uns.md'

Publishing lands in the queue, and until it is approved nothing can be installed.

  $ clawhub login --token "$(cat ann.token)"
  OK. Logged in as @ann.
  $ clawhub publish "$PWD/demo" --version 1.0.0
  Update submitted for demo@1.0.0; pending security scans before it becomes public.
  $ clawhub install demo
  Skill not found or unavailable to this account.
  Error: Skill not found or unavailable to this account.
  [1]
  $ approve_all; [ "$(json .digest info demo)" = "$(json .digest scan demo)" ] && echo 'the same content'
  the same content
  $ clawhub search sample; clawhub explore | sed -E 's/(just now|[0-9]+m ago)/NOW/'
  demo v1.0.0  @ann  demo  score 1.000
  demo  v1.0.0  NOW  A sample.
  $ clawhub inspect demo --files; clawhub inspect demo --file scripts/run.sh
  inspect
  demo  demo
  @ann \xc2\xb7 v1.0.0 \xc2\xb7 latest=1.0.0 (esc)
  Summary  A sample.
  Owner    @ann
  Latest   1.0.0
  Updated  DATE
  Created  DATE
  Tags     latest=1.0.0
  Files:
  SKILL.md  53B  a34dbf008ecae1fe4feb271ac58d47264ba4a56ca82e98c50f327f434fd91b04
  empty.txt  0B  e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855
  scripts/run.sh  18B  299001868fb8c02fd431c336c6d058f5558c5dff5b5af5e6fe04b870a6a9cbba
  \xc3\x9cber uns.md  2B  73cb3858a687a8494ca3323053016282f3dad39d42cf62ca4e79dda2aac7d9ac (esc)
  #!/bin/sh
  echo hi
  $ clawhub install demo; diff -r -x .clawhub demo work/skills/demo
  Installed demo v1.0.0 -> work/skills/demo

An older client sends one multipart form. `sync` sends only what has changed.

  $ echo 'And goodbye.' >>demo/SKILL.md; client clawhub-multipart/bin/clawdhub.js publish "$PWD/demo" --version 1.1.0
  OK. Published demo@1.1.0 (ID)
  $ approve_all; [ "$(json .digest info demo)" = "$(json .digest scan demo)" ] && echo 'the same content'
  the same content
  $ clawhub update --all; clawhub inspect demo --versions | tail -3
  Updated demo -> v1.1.0
  Versions:
  1.1.0  DATE
  1.0.0  DATE
  $ skill work/skills/fresh; clawhub sync --all; approve_all; clawhub sync --all
  ClawHub sync
  Roots with skills: work/skills
  To sync: - fresh  NEW (publish 1.0.0)  (1 files)
  Already synced: - demo  synced (1.1.0)
  Update submitted for fresh@1.0.0; pending security scans before it becomes public.
  Published 0 skill(s). Submitted 1 update(s).
  ClawHub sync
  Roots with skills: work/skills
  Already synced: demo@1.1.0, fresh@1.0.0
  Nothing to sync.

OpenClaw itself, and `skills`.

  $ openclaw skills search sample
  @ann/fresh v1.0.0  fresh  A sample.
  @ann/demo v1.1.0  demo  A sample.
  $ openclaw skills install @ann/demo --version 1.0.0
  ClawHub Security Audit
  @ann/demo@1.0.0
  Scanned, run in a sandbox, and approved by rita on DATE
  Installed demo@1.0.0 -> home/.openclaw/workspace/skills/demo
  $ openclaw skills update --all; diff -r -x .clawhub demo home/.openclaw/workspace/skills/demo; home/.openclaw/workspace/skills/demo/scripts/run.sh
  ClawHub Security Audit
  @ann/demo@1.1.0
  Scanned, run in a sandbox, and approved by rita on DATE
  Updated demo: 1.0.0 -> 1.1.0
  hi
  $ openclaw skills verify @ann/demo | jq -c '[.ok, .version, .signature.attestation.payloadType]'
  [true,"1.1.0","application/vnd.in-toto+json"]
  $ mkdir project; (cd project; client skills/bin/cli.mjs add "$URL/ann/skills/demo" --yes --agent codex >../skills.log); diff -r -x .clawhub demo project/.agents/skills/demo

With the gate, OpenClaw installs what was approved, and nothing else from anywhere.

  $ jq -n --arg program "$(command -v skillvet)" --arg url "$URL" '{security: {installPolicy: {enabled: true, targets: ["skill"],
  >   exec: {source: "exec", command: $program, args: ["gate", "--registry", $url]}}}}' >home/.openclaw/openclaw.json
  $ openclaw skills install @ann/fresh
  ClawHub Security Audit
  @ann/fresh@1.0.0
  Scanned, run in a sandbox, and approved by rita on DATE
  Installed fresh@1.0.0 -> home/.openclaw/workspace/skills/fresh
  $ skill stray; openclaw skills install ./stray | sed -E 's/sha256:[0-9a-f]+/DIGEST/'
  Install blocked by policy
  Skill: stray
  Reason: skillvet: this content (DIGEST) is not published in URL; `skillvet submit` queues it for review

No client gets a revoked version, even by force, and `update --all` goes on past one.

  $ rm home/.openclaw/openclaw.json; by rita skillvet revoke ann/demo@1.0.0 --reason Bad. >/dev/null
  $ clawhub install demo --version 1.0.0 --force; openclaw skills install @ann/demo --version 1.0.0 --force
  ann/demo@1.0.0 was revoked: Bad.
  Error: ann/demo@1.0.0 was revoked: Bad.
  ClawHub Security Audit
  @ann/demo@1.0.0
  Outcome: Blocked
  ann/demo@1.0.0 was revoked: Bad.
  [1]
  $ by rita skillvet revoke ann/demo --reason Worse. >/dev/null
  $ clawhub install demo --force; openclaw skills install @ann/demo --force
  Blocked: demo is flagged as malicious
  Error: This skill has been flagged as malware and cannot be installed.
  ann/demo@1.1.0 was revoked: Worse.
  [1]
  $ rm -r work/skills/fresh; clawhub install fresh >/dev/null; clawhub update --all
  demo: blocked as malicious
  This skill has been flagged as malware and cannot be updated.
  fresh up to date v1.0.0
  $ mkdir other; (cd other; client skills/bin/cli.mjs add "$URL/ann/skills/demo" --yes --agent codex >../skills.log); ls -A other
  $ clawhub delete fresh --yes
  a release is in a public log, and only a reviewer takes it back; ask with `skillvet report NAME --reason TEXT`, or use `skillvet withdraw ID` before it is published
  Error: a release is in a public log, and only a reviewer takes it back; ask with `skillvet report NAME --reason TEXT`, or use `skillvet withdraw ID` before it is published
  [1]

At a private server, the two clients that can log in work with a token and not without.

  $ stop "$server"; serve --private; rm -r work/skills/fresh home/.openclaw/workspace/skills/fresh
  $ clawhub install fresh; clawhub search sample
  Installed fresh v1.0.0 -> work/skills/fresh
  fresh v1.0.0  @ann  fresh  score 1.000
  $ CLAWHUB_CONFIG_PATH=$PWD/none.json clawhub install fresh --force; clawhub logout >/dev/null; openclaw skills install @ann/fresh
  this registry is private; log in with your token
  Error: this registry is private; log in with your token
  ClawHub authentication failed while installing skill "fresh". Authenticate with ClawHub and try again.
  [1]
  $ export CLAWHUB_TOKEN=$(cat ann.token); openclaw skills search sample; openclaw skills install @ann/fresh
  @ann/fresh v1.0.0  fresh  A sample.
  ClawHub Security Audit
  @ann/fresh@1.0.0
  Scanned, run in a sandbox, and approved by rita on DATE
  Installed fresh@1.0.0 -> home/.openclaw/workspace/skills/fresh
