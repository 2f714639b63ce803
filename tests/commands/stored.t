Each archive in tests/stored is a home folder and an install as one version wrote them. None is ever changed, and
every later version must open them all. Their keys guard nothing.

  $ . "$TESTDIR/setup.sh"; export SKILLVET_USER=ann SKILLVET_PASSPHRASE=stored
  $ tar -xf "$TESTDIR/../stored/0.1.0.tar.xz" --no-same-owner; skillvet trust add &>/dev/null; plain doctor | grep contents; json .type log list | xargs
  ok       contents     the database, the files and the log agree
  keys keys publish publish revoke keys
  $ plain verify skills/tool; bash skills/tool/scripts/key.sh; plain install gone
  skills/tool: verified as ann/tool@1.0.0, approved by ann
  kept
  skillvet: ann/gone@1.0.0 was revoked: Retired.
  [1]
  $ skillvet workspace get w a/b; skillvet workspace get w a/b --revision 1; plain usage cap tool --requests 5
  two
  one
  ann/tool: 100 runs, 5 requests a day
  $ echo three | skillvet workspace put w - a/b >/dev/null; skillvet workspace prune w --keep 2 >/dev/null; for n in 2 3; do skillvet workspace get w a/b --revision $n; done
  two
  three
  $ plain review approve "$(json .id review list)" | head -1; skillvet key rotate ann >/dev/null; json .verified log verify
  ID  ann/waiting@1.0.0  published
  true
  $ serve; get bob /api/v1/whoami | jq -r .user.handle
  bob

0.1.0-log-state is what a user of that registry remembered after a later revocation, which the registry's copy lacks.

  $ unpack() { rm -r home skills; for name; do tar -xf "$TESTDIR/../stored/$name.tar.xz" --no-same-owner; done; skillvet trust add &>/dev/null; }
  $ stop "$server"; unpack 0.1.0 0.1.0-log-state; plain verify skills/tool | cut -d';' -f1; skillvet trust add --force >/dev/null; plain verify skills/tool
  skills/tool: FAILED: the registry's log was rolled back: it had 7 entries and now has 6
  skills/tool: FAILED: ann/tool@1.0.0 was revoked: Later.
  [1]

0.2.0 has the second formats of the vault, the workspace and the log state, and a record of what a reviewer was shown.

  $ unpack 0.2.0; plain verify skills/{tool,gone}; plain run tool -- sh scripts/key.sh; for n in 2 3; do skillvet workspace get w a/b --revision $n; done
  skills/tool: verified as ann/tool@1.0.0, approved by ann
  skills/gone: FAILED: ann/gone@1.0.0 was revoked: Retired.
  kept
  two
  three
  $ plain review approve "$(json .id review list)" | head -1; json .verified log verify
  ID  ann/waiting@1.0.0  published
  true

0.2.0-teams has the third format of the registry, with a yank, an upstream, a webhook and a summary; an amended release; an install
with settings; a secret bound to a host; a last run, a login and a lock file.

  $ unpack 0.2.0-teams; plain sync --check; plain why | head -2; plain run tool -- sh -c 'echo "${KEY%%-*}"; du; nproc >/dev/null'
  ann/tool@1.0.0: matches
  The run of ann/tool@1.0.0 that ended at DATE:
    denied exec:df
  skillvet
  skillvet: denied exec:du
  sh: 1: du: not found
  $ plain install tool@1.0.1 --dir other; json .source upstream list; json .target webhook list; json .verified log verify; json .name search sample
  skillvet: ann/tool@1.0.1 was yanked by its owner: Broken.
  https://git.example/acme/kit
  https://hooks.example
  true
  tool
  $ mv logins.json home/.config/skillvet; plain logout
  Forgot your login at https://skills.example. The token itself stays good.
