  $ . "$TESTDIR/setup.sh"
  $ skill notes; publish notes; publish examples/weather; cp -r "$REGISTRY" pristine
  $ skillvet install weather &>/dev/null; skillvet install notes >/dev/null

Each changed, added and missing file is named, and installing again does not destroy them unasked.

  $ cd skills; echo >>weather/SKILL.md; rm weather/scripts/forecast.py; touch weather/{.hidden,.skillvet/extra}; ln -s /etc weather/etc
  $ skillvet verify weather notes
  weather: FAILED: it differs from */weather@1.0.0 (glob)
    changed  SKILL.md
    added    .hidden
    added    .skillvet/extra
    added    etc
    missing  scripts/forecast.py
  notes: verified as */notes@1.0.0, approved by * (glob)
  [1]
  $ cd ..; skillvet install weather
  skillvet: skills/weather has local changes, which `skillvet verify` lists; move it away, or pass --force to replace it
  [2]
  $ skillvet install weather --force &>/dev/null; json .verified verify skills/weather
  true

The receipt cannot be rewritten to match, moved to another name, or made by a stranger.

  $ cp -r skills/notes weather; json .error verify weather
  it holds */notes@1.0.0, which is not what the folder is called (glob)
  [1]
  $ (cd skills/notes; echo >>SKILL.md; sha256sum SKILL.md >.skillvet/SHA256SUMS); json .error verify skills/notes
  .skillvet/SHA256SUMS is not the listing that was signed
  [1]
  $ (HOME=$PWD/stranger; publish notes; skillvet install notes --dir theirs >/dev/null); json .error verify theirs/notes
  its key list is not signed by a root key that you trust; if it came from another registry, name that with --registry
  [1]
  $ json .error verify notes
  it has no signed receipt from `skillvet install`: .skillvet/attestation.json: No such file or directory
  [1]

Verifying needs no registry.

  $ rm -r "$REGISTRY"; json .verified verify skills/weather
  true

A registry that was tampered with installs nothing.

  $ tamper() { rm -rf "$REGISTRY"; cp -r pristine "$REGISTRY"; sqlite3 "$REGISTRY/registry.db" "DROP TRIGGER release_is_final; DROP TRIGGER attestation_is_final; $1"; }
  $ tamper "UPDATE attestations SET envelope = (SELECT envelope FROM attestations WHERE number = 1)"; skillvet install weather --dir out
  skillvet: */weather@1.0.0: the attestation is for */notes@1.0.0 (glob)
  [1]
  $ tamper "UPDATE releases SET version = '9.0.0'"; skillvet install weather --dir out
  skillvet: */weather@9.0.0: the attestation is for */weather@1.0.0 (glob)
  [1]
  $ tamper "UPDATE releases SET digest = (SELECT digest FROM releases WHERE slug = 'notes')"; skillvet install weather --dir out
  skillvet: */weather@1.0.0: the registry's digest is not the one that was signed (glob)
  [1]
  $ tamper "UPDATE attestations SET envelope = json_remove(envelope, '$.signatures[0]')"; skillvet install weather --dir out
  skillvet: */weather@1.0.0: the attestation lacks the signature of its reviewer, * (glob)
  [1]
  $ tamper "UPDATE attestations SET envelope = json_remove(envelope, '$.signatures[1]')"; skillvet install weather --dir out
  skillvet: */weather@1.0.0: the attestation lacks the signature of the registry (glob)
  [1]
  $ foreign=$(jq -c .signatures theirs/notes/.skillvet/attestation.json)
  $ tamper "UPDATE attestations SET envelope = json_set(envelope, '$.signatures', json('$foreign'))"; skillvet install weather --dir out
  skillvet: */weather@1.0.0: the attestation is signed by an unknown key, and not by the registry (glob)
  [1]
  $ tamper ''; echo >>"$(grep -rl urllib "$REGISTRY/objects")"; skillvet install weather --dir out
  skillvet: the registry's copy of scripts/forecast.py: * does not match its digest (glob)
  [1]
  $ rm -r "$REGISTRY"; cp -r stranger/.local/share/skillvet/registry "$REGISTRY"; skillvet install notes --dir out
  skillvet: the root key of * is not the one pinned for it; if you replaced that registry yourself, run `skillvet trust add --force` (glob)
  [1]
  $ rm -r "$REGISTRY"; ln -s "$PWD/stranger/.local/share/skillvet/registry" "$REGISTRY"; skillvet install notes --dir out 2>&1 | grep -c 'not the one pinned'
  1
  $ test ! -e out
