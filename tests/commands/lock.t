  $ . "$TESTDIR/setup.sh"; add_user ann; add_user rita --role reviewer; serve
  $ for name in one two three; do skill $name; echo 'du -s .' >$name/run.sh; release ann $name; done
  $ dev() { by dev plain "$@"; }; fleet() { by fleet plain "$@" --dir theirs; }

`install` takes several names, and goes on past one that fails. `lock` writes what it finds.

  $ dev install one absent two@1.0.0 | grep -v '^ \|^approved'; dev install one --confine --deny exec:du >/dev/null; skill skills/mine; dev lock
  Installed ann/one@1.0.0 in skills/one
  skillvet: absent is not published in URL
  Installed ann/two@1.0.0 in skills/two, pinned to that version
  skillvet: warning: skills/mine is not signed, so only its name is locked
  Locked 2 skills in skillvet.lock
  $ jq -c '.skills[] | del(.digest, .root, .registry)' skillvet.lock; jq -c .unsigned skillvet.lock
  {"name":"ann/one@1.0.0","capabilities":["read:./","exec:du"],"denied":["exec:du"],"confined":true,"pinned":false}
  {"name":"ann/two@1.0.0","capabilities":["read:./","exec:du"],"denied":[],"confined":false,"pinned":true}
  ["mine"]

`sync` gives another machine just that, although there is a newer version.

  $ echo More. >>one/SKILL.md; release ann one; fleet sync --check; test -e theirs; fleet sync; fleet sync --check; fleet list; ls theirs/one/.skillvet
  ann/one@1.0.0: differs: it is not installed
  ann/two@1.0.0: differs: it is not installed
  ann/one@1.0.0: installed
  ann/two@1.0.0: installed
  ann/one@1.0.0: matches
  ann/two@1.0.0: matches
  ann/one@1.0.0                           verified, update to 1.0.1
  ann/two@1.0.0                           verified, pinned
  SHA256SUMS
  attestation.json
  keys.json
  settings.json
  signed

Local files pass the check. An edit, another version, a skill that is not locked or a lost confinement do not.

  $ echo note >theirs/two/notes.txt; fleet sync --check >/dev/null; echo $?
  0
  $ echo x >>theirs/two/SKILL.md; fleet install one three --force >/dev/null; skill theirs/stray; fleet sync --check
  ann/one@1.0.0: differs: it holds ann/one@1.0.1
  ann/two@1.0.0: differs: SKILL.md was changed
  theirs/stray: differs: it is not in skillvet.lock
  theirs/three: differs: it is not in skillvet.lock
  [1]
  $ fleet sync; fleet sync --force; cat theirs/two/notes.txt; fleet install one@1.0.0 --force --deny exec:du >/dev/null; fleet sync --check | head -1; fleet sync >/dev/null
  ann/one@1.0.0: installed
  skillvet: ann/two@1.0.0: theirs/two has local changes, which `skillvet verify` lists; move it away, or pass --force to replace it
  theirs/stray: not in skillvet.lock, but kept: theirs/stray is not a verified install; pass --force to remove it anyway
  theirs/three: removed
  ann/one@1.0.0: matches
  ann/two@1.0.0: installed
  theirs/stray: removed
  note
  ann/one@1.0.0: differs: it is not confined

A yanked release still syncs. One that gained a capability does not, and a revoked one fails the check.

  $ by ann skillvet yank two@1.0.0 >/dev/null; rm -r theirs/two; fleet sync
  ann/one@1.0.0: matches
  ann/two@1.0.0: installed
  $ by rita skillvet review amend two@1.0.0 --allow exec:df >/dev/null; mv theirs/two kept; fleet sync; mv kept theirs/two
  ann/one@1.0.0: matches
  skillvet: ann/two@1.0.0: it is now approved for exec:df, which is not locked; to accept that, `skillvet install` or update it, and lock again
  $ by rita skillvet revoke one@1.0.0 --reason Bad. >/dev/null; fleet sync --check; dev lock
  ann/one@1.0.0: differs: ann/one@1.0.0 was revoked: Bad.
  ann/two@1.0.0: matches
  skillvet: warning: skills/mine is not signed, so only its name is locked
  skillvet: skills/one: ann/one@1.0.0 was revoked: Bad.; nothing was written
  [1]

The lock file makes no registry trusted, and a check that cannot see revocations does not pass.

  $ HOME=$PWD/homes/fresh plain sync --dir fresh | head -1; stop "$server"; HOME=$PWD/homes/fleet plain sync --check --dir theirs | tail -1
  skillvet: ann/one@1.0.0: its registry, with the root key KEY, is out of reach or is not one that you use; `skillvet login URL` or --registry names it
  skillvet: ann/two@1.0.0: its registry, with the root key KEY, is out of reach or is not one that you use; `skillvet login URL` or --registry names it

One that was saved with a BOM and CRLF reads the same, and a damaged one is named.

  $ serve; fleet sync --check >before; sed -i '1s/^/\xef\xbb\xbf/; s/$/\r/' skillvet.lock; fleet sync --check | diff - before
  $ sed -i '3i <<<<<<< HEAD' skillvet.lock; fleet sync; rm skillvet.lock; fleet sync
  skillvet: skillvet.lock: it has a merge conflict in it
  skillvet: there is no skillvet.lock here; `skillvet lock` writes one
  [2]
