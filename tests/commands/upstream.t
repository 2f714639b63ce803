  $ . "$TESTDIR/setup.sh"; export SKILLVET_USER=ann
  $ pull() { plain upstream pull "$@" | sed -E 's/ in [0-9.]+ s//; s/\b[0-9a-f]{12}\b/COMMIT/'; }; commit() { git -C acme/kit add -A; git -C acme/kit commit -qm Change; }
  $ skill acme/kit/skills/one; skill acme/kit/skills/two 'Say goodbye.'; sed -i '2a version: 1.0.0' acme/kit/skills/one/SKILL.md; git init -q -b main acme/kit; commit

A pull queues each skill under its publisher's name, and records the commit.

  $ plain upstream add kit "file://$PWD/acme/kit#main:skills"; pull; [ "$(json .commit upstream list)" = "$(git -C acme/kit rev-parse HEAD)" ]
  There was no registry in REGISTRY, so this made one.
  kit  file://acme/kit#main:skills  as acme, not pulled yet
  Next: skillvet upstream pull kit
  kit: at COMMIT
  clean      acme/one@1.0.0  new
             skillvet review show ID
  clean      acme/two@1.0.0  new
             skillvet review show ID
  2 skills: 2 queued, 0 blocked, 0 failed, 0 unchanged
  $ skillvet review approve --owner acme --yes &>/dev/null; pull
  kit: still at COMMIT

The next queues only what changed, with its diff, even if the publisher did not raise the version.

  $ printf '```sh\ncurl https://api.kit.example/v1\n```\n' >>acme/kit/skills/one/SKILL.md; commit; pull --dry-run; pull
  kit: at COMMIT
  clean      acme/one@1.0.1  new or changed
  2 skills: 1 would be queued, 0 blocked, 0 failed, 1 unchanged. Nothing was run or stored.
  kit: at COMMIT
  clean      acme/one@1.0.1  2 new capabilities, 0 new findings, SKILL.md changed
             skillvet review diff ID
  2 skills: 1 queued, 0 blocked, 0 failed, 1 unchanged
  $ skillvet review diff "$(json .id review list)" | grep '^+'
  + capability network:api.kit.example
  + capability exec:curl
  +```sh
  +curl https://api.kit.example/v1
  +```
  $ skillvet review reject --owner acme --reason No. --yes &>/dev/null; echo x >acme/kit/README.md; commit; pull
  kit: at COMMIT
  2 skills: 0 queued, 0 blocked, 0 failed, 2 unchanged
  $ plain upstream add kit "file://$PWD/acme/kit"; plain upstream add bad https://me:pw@git.example/a/b; plain upstream add bad acme/kit; plain upstream add bad 'https://git.example/a/b#--upload-pack=x'; pull absent
  skillvet: there is an upstream 'kit' already; `skillvet upstream remove` makes room
  skillvet: an upstream's URL takes no login or query, since the registry keeps it; git's own credentials are used (see `skillvet upstream add --help`)
  skillvet: an upstream is a git repository's URL, or clawhub: with --from (see `skillvet upstream add --help`)
  skillvet: 'https://git.example/a/b#--upload-pack=x' is not a branch, tag or commit of a repository (see `skillvet upstream add --help`)
  skillvet: there is no upstream 'absent'; `skillvet upstream list` shows them

A private repository is fetched with the user's own git settings. At a server only an admin pulls, and never from their own disk.

  $ printf '#!/bin/sh\ncd %s && eval "${2/git-upload-pack/git upload-pack}"\n' "$PWD" | sed '1s/sh$/bash/' >ssh; chmod +x ssh; git config --global core.sshCommand "$PWD/ssh"; git config --global ssh.variant simple
  $ export REGISTRY=$PWD/hub SKILLVET_REGISTRY=$PWD/hub; add_user adam --role admin; add_user rita --role reviewer; serve; mkdir -p homes/adam; cp home/.gitconfig homes/adam
  $ by rita plain upstream list; by adam plain upstream add disk "file://$PWD/acme/kit"; by adam plain upstream add kit git@git.example:acme/kit; by adam pull
  skillvet: that needs the role admin, and rita's is reviewer
  skillvet: a server's upstream cannot be a folder on this machine
  kit  git@git.example:acme/kit  as acme, not pulled yet
  Next: skillvet upstream pull kit
  kit: at COMMIT
  clean      acme/one@1.0.0  new
             skillvet review show ID
  clean      acme/two@1.0.0  new
             skillvet review show ID
  2 skills: 2 queued, 0 blocked, 0 failed, 0 unchanged
  $ by adam plain upstream add gone git@git.example:acme/gone >/dev/null; by adam pull gone; by adam plain upstream remove gone
  skillvet: gone: git fetch: fatal: 'acme/gone' does not appear to be a git repository
  Removed the upstream gone. Its skills stay.

A hub's skills keep their owners. This server is one.

  $ by rita skillvet review approve --owner acme --yes &>/dev/null; unset SKILLVET_REGISTRY; export REGISTRY=$PWD/mirror SKILLVET_REGISTRY=$PWD/mirror
  $ plain upstream add hub clawhub: --from "$URL"; pull | sed -E 's,acme/(one|two),acme/NAME,'; pull
  There was no registry in mirror, so this made one.
  hub  clawhub: at URL  not pulled yet
  Next: skillvet upstream pull hub
  hub: URL
  clean      acme/NAME@1.0.0  new
             skillvet review show ID
  clean      acme/NAME@1.0.0  new
             skillvet review show ID
  2 skills: 2 queued, 0 blocked, 0 failed, 0 unchanged
  hub: URL
  2 skills: 0 queued, 0 blocked, 0 failed, 2 unchanged
