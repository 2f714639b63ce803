  $ . "$TESTDIR/setup.sh"; export SKILLVET_USER=ann; DATA=$HOME/.local/share/skillvet
  $ next_year() { ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=$(echo /usr/lib/*/faketime/libfaketimeMT.so.1) FAKETIME=+365d DONT_FAKE_MONOTONIC=1 "$@"; }
  $ grant job

A clock that was once a year ahead holds up no schedule, and no other reviewer.

  $ JOB=$(skillvet schedule add job --format json --every 1h -- true | jq -r .id); next_year skillvet schedule tick >/dev/null
  $ skillvet schedule tick >/dev/null; json '.next | fromdate < now + 3700' schedule list
  true
  $ skill waiting; ID=$(json .id submit waiting); as rita next_year skillvet review claim "$ID" >/dev/null; as raj json .state review approve "$ID"
  published

A registry that cannot be read for a while stops no schedule for good.

  $ overdue() { jq -c '.next -= 86400' "$DATA/schedules/$JOB/schedule.json" >edited; mv edited "$DATA/schedules/$JOB/schedule.json"; }
  $ sqlite3 "$REGISTRY/registry.db" 'ALTER TABLE key_lists RENAME TO away'; overdue; skillvet schedule tick &>/dev/null; json .state schedule list
  waiting
  $ sqlite3 "$REGISTRY/registry.db" 'ALTER TABLE away RENAME TO key_lists'; overdue; plain schedule tick | grep -o 'last: .*'
  last: exit 0

On a full disk, what is installed still verifies and runs.

  $ skill more; publish more; cp -a home/.local/share before
  $ bwrap --dev-bind / / --size 8388608 --tmpfs "$PWD/home/.local/share" bash -c 'cp -a before/. home/.local/share; cat /dev/zero >home/.local/share/filler 2>/dev/null
  >     skillvet verify skills/job; skillvet run job -- echo it ran' 2>&1 | sed "s|$PWD/||g"
  skills/job: verified as ann/job@1.0.0, approved by ann
  it ran

What is published under a strict umask is as readable as the rest of its registry.

  $ skill strict; (umask 077; publish strict); find "$REGISTRY/objects" ! -perm -o=r

A damaged pin, or a damaged memory of the log, is replaced on request.

  $ for file in "$HOME"/.config/skillvet/roots/* "$DATA"/logs/*; do
  >     echo damaged >"$file"; skillvet verify skills/job &>/dev/null || echo stopped; skillvet trust add --force >/dev/null; json .verified verify skills/job; done
  stopped
  true
  stopped
  true
