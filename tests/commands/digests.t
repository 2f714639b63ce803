A skill has one digest and one verdict, in whichever of eight containers it comes.

  $ . "$TESTDIR/setup.sh"
  $ for seed in $(seq 8); do python3 "$TESTDIR/../fixtures/containers.py" $seed c$seed; json '.digest + " " + .verdict' scan c$seed/* 2>/dev/null | uniq -c | awk '{ print $1, $3 }'; done | uniq -c
        8 8 clean
