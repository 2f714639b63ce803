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
  $ plain review approve "$(json .id review list)" | head -1; skillvet key rotate ann >/dev/null; json .verified log verify
  ID  ann/waiting@1.0.0  published
  true
  $ serve; get bob /api/v1/whoami | jq -r .user.handle
  bob
