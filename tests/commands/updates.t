  $ . "$TESTDIR/setup.sh"; export SKILLVET_USER=ann
  $ next() { skill tool "Version $((++round))."; publish tool; }; hidden() { find "$@" -maxdepth 1 -name '.skillvet-*'; }
  $ skill tool; mkdir tool/data; for n in $(seq 300); do echo $n >tool/data/$n.txt; done; grant tool

No file is lost that the skill makes during an update, and folders keep their modes.

  $ mkdir -m 700 skills/tool/state; chmod 750 skills/tool skills/tool/data
  $ write() { local n=0; until [ -e enough ]; do n=$((n + 1)); { : >skills/tool/state/$n; } 2>/dev/null && echo $n >>written; done; }
  $ next; write & await test -s written; skillvet update >/dev/null; touch enough; wait $!
  $ ls skills/tool/state | sort -n | diff - written | head -3; tail -1 skills/tool/SKILL.md; stat -c %a skills/tool{,/data,/state}
  Version 1.
  750
  750
  700

Two at once take turns.

  $ rm skills/tool/state/*; echo mine >skills/tool/state/notes; next
  $ (for n in 1 2 3 4; do plain update & done; wait) | sort | uniq -c
        1 ann/tool@1.0.1: updated to 1.0.2
        3 ann/tool@1.0.2: up to date

One that is killed at any point loses nothing, and the next one clears up.

  $ for delay in 0.01 0.02 0.03 0.05 0.08 0.12 0.2; do next; timeout --foreground -s KILL $delay skillvet update >/dev/null; skillvet update >/dev/null; done
  $ cat skills/tool/state/notes; json '[.changed, .missing, .added]' verify skills/tool; mkdir -p skills/.skillvet-Ab12Cd/skill; next; skillvet update >/dev/null; hidden skills
  mine
  [[],[],["state/notes"]]

Nor does a killed backup or key rotation leave a secret key in a hidden place.

  $ mkdir backups; for delay in 0.01 0.02 0.03 0.05 0.08 0.12; do timeout --foreground -s KILL $delay skillvet backup backups/$delay; done >/dev/null; true
  $ none_hidden() { [ -z "$(hidden "$@")" ]; }; await none_hidden backups
  $ for delay in $(seq 0.004 0.002 0.04); do timeout --foreground -s KILL $delay skillvet key rotate ann; done >/dev/null || true
  $ cp -p "$REGISTRY"/keys/{reviewer-ann.key,reviewer-gone+next.key}; skillvet key rotate ann >/dev/null; ls -A "$REGISTRY/keys" | xargs
  registry.key registry.pub reviewer-ann.key reviewer-ann.pub root.key root.pub

What others publish meanwhile does not disturb an update.

  $ for n in $(seq 40); do skill many/s$n "Say $n."; done; skill small; grant small; skillvet submit many >/dev/null
  $ (for n in $(seq 40); do skill small "Version $n."; publish small; done; touch published) &
  $ until [ -e published ]; do skillvet update small 2>&1 >/dev/null; done; wait $!

An install over an older version shows what it gains, and asks at a terminal.

  $ gain() { skill small "Uses $1."; skillvet review approve "$(json .id submit small)" --reason Fine. --allow "$1" >/dev/null; }
  $ skillvet update small >/dev/null; gain env:FIRST_KEY; echo n | script -qec 'skillvet install small' /dev/null | tr -d '\r' | grep -o '.*may do more.*\|+ env.*\|Allow that[^]]*]\|skillvet: .*'; tail -1 skills/small/SKILL.md
  ann/small@1.0.41 may do more than 1.0.40:
  + env:FIRST_KEY
  Allow that and install? [y/N]
  skillvet: skills/small is left as it was
  Version 40.
  $ echo y | script -qec 'skillvet install small' /dev/null >/dev/null; tail -1 skills/small/SKILL.md
  Uses env:FIRST_KEY.
  $ gain env:SECOND_KEY; json .new_capabilities install small 2>/dev/null
  ["env:SECOND_KEY"]
