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
  $ clawhub publish "$PWD/demo" --version 1.0.0
  $ clawhub install demo
  $ approve_all; [ "$(json .digest info demo)" = "$(json .digest scan demo)" ] && echo 'the same content'
  $ clawhub search sample; clawhub explore | sed -E 's/(just now|[0-9]+m ago)/NOW/'
  $ clawhub inspect demo --files; clawhub inspect demo --file scripts/run.sh
  $ clawhub install demo; diff -r -x .clawhub demo work/skills/demo

An older client sends one multipart form. `sync` sends only what has changed.

  $ echo 'And goodbye.' >>demo/SKILL.md; client clawhub-multipart/bin/clawdhub.js publish "$PWD/demo" --version 1.1.0
  $ approve_all; [ "$(json .digest info demo)" = "$(json .digest scan demo)" ] && echo 'the same content'
  $ clawhub update --all; clawhub inspect demo --versions | tail -3
  $ skill work/skills/fresh; clawhub sync --all; approve_all; clawhub sync --all

OpenClaw itself, and `skills`.

  $ openclaw skills search sample
  $ openclaw skills install @ann/demo --version 1.0.0
  $ openclaw skills update --all; diff -r -x .clawhub demo home/.openclaw/workspace/skills/demo; home/.openclaw/workspace/skills/demo/scripts/run.sh
  $ openclaw skills verify @ann/demo | jq -c '[.ok, .version, .signature.attestation.payloadType]'
  $ mkdir project; (cd project; client skills/bin/cli.mjs add "$URL/ann/skills/demo" --yes --agent codex >../skills.log); diff -r -x .clawhub demo project/.agents/skills/demo

With the gate, OpenClaw installs what was approved, and nothing else from anywhere.

  $ jq -n --arg program "$(command -v skillvet)" --arg url "$URL" '{security: {installPolicy: {enabled: true, targets: ["skill"],
  >   exec: {source: "exec", command: $program, args: ["gate", "--registry", $url]}}}}' >home/.openclaw/openclaw.json
  $ openclaw skills install @ann/fresh
  $ skill stray; openclaw skills install ./stray | sed -E 's/sha256:[0-9a-f]+/DIGEST/'

No client gets a revoked version, even by force, and `update --all` goes on past one.

  $ rm home/.openclaw/openclaw.json; by rita skillvet revoke ann/demo@1.0.0 --reason Bad. >/dev/null
  $ clawhub install demo --version 1.0.0 --force; openclaw skills install @ann/demo --version 1.0.0 --force
  $ by rita skillvet revoke ann/demo --reason Worse. >/dev/null
  $ clawhub install demo --force; openclaw skills install @ann/demo --force
  $ rm -r work/skills/fresh; clawhub install fresh >/dev/null; clawhub update --all
  $ mkdir other; (cd other; client skills/bin/cli.mjs add "$URL/ann/skills/demo" --yes --agent codex >../skills.log); ls -A other
  $ clawhub delete fresh --yes
