Every parser of outside bytes accepts its seed, and survives damage to that and what the fuzzer has saved for it.

  $ tar -xf "$TESTDIR/../fuzz/corpora.tar.xz" --no-same-owner
  $ fuzz-replay . 2>log || { grep -v "^{" log | tail -40; false; }
