  $ . "$TESTDIR/setup.sh"; export SKILLVET_USER=ann
  $ agreement() { plain doctor | sed -n '/contents/,$p'; }

A kill at any moment loses nothing that was acknowledged. `make bench` does many more.

  $ python3 "$TESTDIR/../fixtures/faults.py" 23 | cut -d' ' -f2-
  kills: nothing lost, nothing half done

Sixteen write at once, from the making of the registry on.

  $ export SKILLVET_REGISTRY=$PWD/crowded REGISTRY=$PWD/crowded
  $ for n in $(seq 16); do skill w$n "Say $n."; publish w$n & writers+=($!); done; wait "${writers[@]}"; json .releases log verify; agreement
  16
  ok       contents     the database, the files and the log agree

A full disk is named, and harms nothing.

  $ mkdir small; skill large; head -c 300000 /dev/urandom | od -An -tu1 >large/table.txt; export -f json publish
  $ bwrap --dev-bind / / --size 8000000 --tmpfs "$PWD/small" bash -c 'export SKILLVET_REGISTRY=$PWD/small/r
  >   publish w1; ID=$(json .id submit w2); cat /dev/zero >small/filler 2>/dev/null; truncate -s -200K small/filler
  >   skillvet submit large; cat /dev/zero >>small/filler 2>/dev/null; skillvet review approve "$ID"
  >   rm small/filler; skillvet review approve "$ID"; publish large; skillvet doctor' 2>&1 | grep -ioE 'no space left|disk is full|disk I/O error|ann/w2.*published|.*contents.*'
  No space left
  No space left
  ann/w2@1.0.0  published
  ok       contents     the database, the files and the log agree

A read-only registry installs, and says why it takes nothing.

  $ sealed() { bwrap --dev-bind / / --ro-bind "$REGISTRY" "$REGISTRY" skillvet "$@" 2>&1 | sed "s|$PWD/||g"; }
  $ sealed install w1 | head -1; sealed submit large | cut -c-100
  Installed ann/w1@1.0.0 in skills/w1
  skillvet: large: creating crowded/objects/2b: Read-only file system

`doctor` notices a missing file and a missing release.

  $ DIGEST=$(json .digest submit large | cut -d: -f2); rm "$REGISTRY/objects/${DIGEST:0:2}/${DIGEST:2}"
  $ sqlite3 "$REGISTRY/registry.db" '.dbconfig enable_trigger off' "DELETE FROM releases WHERE slug = 'w3'" >/dev/null; agreement
  failed   contents     a row of skills refers to one of releases that is not there
  failed   contents     a row of attestations refers to one of releases that is not there
  failed   contents     submission ID is published without a release
  failed   contents     the files of DIGEST are missing or damaged
  failed   contents     ann/w3@1.0.0 is in the log, but the registry no longer lists it
                   fix: Restore the registry, or the files named, from a backup.
