  $ . "$TESTDIR/setup.sh"
  $ mkdir empty; echo text >notes.txt; (cd examples; zip -qr ../w.zip weather; tar -czf ../w.tgz weather; tar -cf ../w.tar weather/SKILL.md weather/scripts)
  $ head -c -30 w.zip >cut.zip; head -c 300 w.tgz >cut.tgz; head -c 1024 w.tar >cut.tar
  $ tar -cf climbs.tar -P --transform 's,scripts,../../out,' examples/weather; (cd examples; zip -qrP word ../locked.zip weather)
  $ skill twins; touch twins/{a,A}; skill long; { echo ---; yes 'a: b' | head -c 300000; echo; echo ---; } >long/SKILL.md

Each gets one message and exit code 2, and no registry is made for it.

  $ for source in none empty notes.txt cut.zip cut.tgz cut.tar climbs.tar locked.zip twins long; do skillvet submit $source; echo $?; done
  skillvet: none: there is no such file or folder
  2
  skillvet: empty: there is no SKILL.md in it or below it
  2
  skillvet: notes.txt: not a skill: expected a folder, a SKILL.md, or a whole zip or tar archive
  2
  skillvet: cut.zip: the zip archive is cut short or damaged (it has no central directory)
  2
  skillvet: cut.tgz: the archive is cut short or damaged (*) (glob)
  2
  skillvet: cut.tar: the archive is cut short or damaged (*) (glob)
  2
  skillvet: climbs.tar: the path 'examples/weather/../../out/forecast.py' climbs out of its folder
  2
  skillvet: locked.zip: the archive is encrypted
  2
  skillvet: twins: the paths 'A' and 'a' collide
  2
  skillvet: long: SKILL.md: the frontmatter passes the limit of 256 KB
  2
  $ skillvet review approve nothing; ls -A home
  skillvet: there is no submission 'nothing' in * (glob)

Mistakes on the command line.

  $ for line in 'frob' 'review frob' 'scan' 'scan a --frob' 'scan a --for json' 'scan a --dir b' 'scan a --jobs 0' 'scan a --jobs' 'status a b' 'submit a --version x' 'explain frob'; do skillvet $line; test $? = 2; done
  skillvet: unknown command 'frob' (see `skillvet --help`)
  skillvet: unknown command 'review frob'; review takes list, show, diff, claim, unclaim, approve, amend, reject, request-changes, ban, unban (see `skillvet --help`)
  skillvet: scan needs SOURCE... (see `skillvet scan --help`)
  skillvet: unknown option --frob (see `skillvet --help`)
  skillvet: scan has no option --for (see `skillvet scan --help`)
  skillvet: scan has no option --dir (see `skillvet scan --help`)
  skillvet: --jobs takes a number from 1 to 512, not '0' (see `skillvet scan --help`)
  skillvet: the option --jobs needs a value (see `skillvet --help`)
  skillvet: status did not expect 'b' (see `skillvet status --help`)
  skillvet: 'x' is not a version such as 1.2.0
  skillvet: there is no rule 'frob'; `skillvet explain` lists them

A refused decision leaves the registry as it was.

  $ id=$(json .id submit examples/weather); sqlite3 "$REGISTRY/registry.db" .dump >before
  $ skillvet review reject $id; skillvet review approve $id --deny network:typo.example
  skillvet: submission *: it can be rejected only with a reason; pass --reason TEXT (glob)
  skillvet: submission *: it has no capability network:typo.example to deny (glob)
  [2]
  $ sqlite3 "$REGISTRY/registry.db" .dump | diff before -

So does a registry of a newer format.

  $ sqlite3 "$REGISTRY/registry.db" 'PRAGMA user_version = 999'; cp -r "$REGISTRY" copy
  $ skillvet submit examples/weather
  skillvet: */registry.db has format 999, which is newer than this skillvet's 3; upgrade skillvet (glob)
  [2]
  $ diff -r copy "$REGISTRY"

An emptied database is damage, not a new registry.

  $ : >"$REGISTRY/registry.db"; skillvet search weather
  skillvet: */registry.db is empty, though its registry has content; restore it from a backup (glob)
  [2]

A gzip stream with a wrong checksum is damaged, though it unpacks.

  $ { head -c -8 w.tgz; printf 'XXXX'; tail -c 4 w.tgz; } >wrong.tgz; skillvet scan wrong.tgz
  skillvet: wrong.tgz: the archive is cut short or damaged (its checksum is wrong)
  [2]

Closed standard descriptors do no harm.

  $ skillvet scan examples/weather <&- 2>&- | tail -n 1
  examples/weather: clean (0 findings, 0 notes, 2 files, 1 script not run)

A full disk is not success.

  $ skillvet explain >/dev/full
  skillvet: the results could not be written to standard output
  [2]
