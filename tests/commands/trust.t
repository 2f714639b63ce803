  $ . "$TESTDIR/setup.sh"; export SKILLVET_USER=operator
  $ release() { skill $1; as $2 skillvet review approve $(as author json .id submit $1) "${@:3}" >/dev/null; }
  $ release a first; release b second; skillvet install a >/dev/null; skillvet install b >/dev/null
  $ plain key list; plain log list; plain log verify; plain trust list
  -           root     active  KEY
  registry    registry active  KEY
  first       reviewer active  KEY
  second      reviewer active  KEY
      0  DATE  keys     list 1 by root: made the registry
      1  DATE  keys     list 2 by first: added first
      2  DATE  publish  author/a@1.0.0 by first
      3  DATE  keys     list 3 by second: added second
      4  DATE  publish  author/b@1.0.0 by second
  verified: 5 entries with the tree hash HASH, and 2 releases
  KEY  REGISTRY  (log entries read: 5)

What a rotated key signed stays good, the registry's own too.

  $ plain key rotate first; skillvet key rotate registry >/dev/null; release c first
  first       reviewer retired KEY
  first       reviewer active  KEY
  $ skillvet install c >/dev/null; json .verified verify skills/{a,b,c}; json .verified log verify
  true
  true
  true
  true
  $ plain key rotate root; plain key export root
  skillvet: the root key cannot change, since every client has pinned it
  skillvet: no key is listed as 'root'; for the root key, give no name
  [2]

Revoking a reviewer's key sends what it approved back to review, until another approves it.

  $ plain key revoke second; plain key revoke second --reason 'Its laptop was stolen.'
  skillvet: a key can be revoked only with a reason; pass --reason TEXT
  second      reviewer revoked KEY
              Its laptop was stolen.
  1 release went back to review:
  ID                VERDICT     STATE              SUBMITTED   NAME
  ID  clean       in-review          DATE  author/b@1.0.0  prose-only
  $ plain verify skills/{a,b}; plain install b --dir out
  skills/a: verified as author/a@1.0.0, approved by first
  skills/b: FAILED: author/b@1.0.0 is back in review: a key that approved it was revoked: Its laptop was stolen.
  skillvet: author/b@1.0.0 is back in review: a key that approved it was revoked: Its laptop was stolen.
  [1]
  $ b=$(json .id review list); as second plain review approve $b; as first json .state review approve $b
  skillvet: second's key was revoked; `skillvet key add` lists a new one
  published
  $ plain update; json .verified verify skills/b
  author/a@1.0.0: up to date
  author/b@1.0.0: took the new signatures of 1.0.0
  author/c@1.0.0: up to date
  true

When the registry's own key is revoked, a new one signs again.

  $ skillvet key revoke registry --reason Leaked. >/dev/null; plain verify skills/a
  skills/a: FAILED: it needs new signatures, which `skillvet update` fetches; the attestation is signed with a key of registry that was revoked: Leaked.
  [1]
  $ skillvet update >/dev/null; json .verified verify skills/{a,b,c}; json .verified log verify
  true
  true
  true
  true

A secret key is for its owner alone, and may be under a passphrase that OpenSSL also takes.

  $ chmod 644 "$REGISTRY/keys/reviewer-first.key"; release d first 2>&1 | sed "s|$REGISTRY/||g"; chmod 600 "$REGISTRY/keys/reviewer-first.key"
  skillvet: first's secret key: others may read keys/reviewer-first.key; run: chmod 600 keys/reviewer-first.key
  $ SKILLVET_PASSPHRASE=sésame plain key add third --passphrase; d=$(json .id review list)
  third       reviewer active  KEY
  $ as third plain review approve $d </dev/null; SKILLVET_PASSPHRASE=wrong as third plain review approve $d
  skillvet: third's secret key: REGISTRY/keys/reviewer-third.key needs a passphrase; use a terminal, or set SKILLVET_PASSPHRASE
  skillvet: third's secret key: the passphrase does not open REGISTRY/keys/reviewer-third.key
  [2]
  $ SKILLVET_PASSPHRASE=sésame as third json .state review approve $d
  published
  $ SKILLVET_PASSPHRASE=sésame SKILLVET_NEW_PASSPHRASE=another plain key protect third
  Changed the passphrase of third's key
  $ openssl pkey -in "$REGISTRY/keys/reviewer-third.key" -passin pass:another -pubout | diff - <(skillvet key export third)
  $ stat -c %a "$REGISTRY"/keys/*.key | uniq
  600

The root key and a reviewer's may be kept elsewhere.

  $ mv "$REGISTRY/keys/root.key" .; openssl genpkey -algorithm ed25519 -out own.key; openssl pkey -in own.key -pubout -out own.pub
  $ plain key add fourth --public-key own.pub; plain key add fourth --public-key own.pub --root-key root.key
  skillvet: the root's secret key is needed; name it with --root-key: REGISTRY/keys/root.key: No such file or directory
  fourth      reviewer active  KEY
  $ plain key add twin --public-key own.pub --root-key root.key; mv root.key "$REGISTRY/keys"
  skillvet: that key is listed already, as fourth's
  $ release e fourth 2>&1 | grep -o 'name it with --key'; release e fourth --key own.key; json .reviewers install e
  name it with --key
  ["fourth"]

A user can pin the root key before the first install.

  $ skillvet key export >root.pub; elsewhere() { XDG_CONFIG_HOME=$PWD/config XDG_DATA_HOME=$PWD/data "$@" --registry "$REGISTRY"; }
  $ elsewhere plain trust add own.pub; elsewhere plain trust add root.pub; elsewhere plain trust list
  skillvet: the root key of REGISTRY is KEY, which is not the one that you gave
  KEY  REGISTRY  (log entries read: 16)
  KEY  REGISTRY  (log entries read: 16)

A revocation reaches those who installed it, with its reason, and is remembered without the registry.

  $ plain revoke a --reason 'It leaks notes.' --yes; plain verify skills/a; plain update a; plain install a --dir out
  ID  author/a@1.0.0  revoked
  skills/a: FAILED: author/a@1.0.0 was revoked: It leaks notes.
  skillvet: skills/a: author/a@1.0.0 was revoked: It leaks notes.
  Nothing replaces it; `skillvet uninstall a` removes it.
  skillvet: author/a@1.0.0 was revoked: It leaks notes.
  [1]
  $ mv "$REGISTRY" away; json .error verify skills/a; mv away "$REGISTRY"
  author/a@1.0.0 was revoked: It leaks notes.

A backup that is taken while others write is a whole registry.

  $ (for i in 1 2 3 4; do release busy$i first; done) & skillvet backup copy >/dev/null; wait
  $ json .verified log verify --registry copy; plain backup copy
  true
  skillvet: copy is there already; a backup goes to a new or empty folder
  [2]

A log that was rolled back or forked is refused, even though its signatures are good.

  $ skillvet backup before >/dev/null; restore() { rm -r "$REGISTRY"; cp -a before "$REGISTRY"; }
  $ skillvet revoke c --reason Harmful. --yes >/dev/null; json .verified log verify; restore
  true
  $ plain install c --dir out; plain log verify; plain verify skills/c
  skillvet: the registry's log was rolled back: it had 22 entries and now has 21; if it was restored from a backup, `skillvet trust add --force` accepts that
  skillvet: the registry's log was rolled back: it had 22 entries and now has 21; if it was restored from a backup, `skillvet trust add --force` accepts that
  skills/c: FAILED: the registry's log was rolled back: it had 22 entries and now has 21; if it was restored from a backup, `skillvet trust add --force` accepts that
  [1]
  $ release f first; plain install f --dir out
  skillvet: the registry's log has forked: it does not go on from the 22 entries that it showed before; if it was restored from a backup, `skillvet trust add --force` accepts that
  [1]
  $ release g first; plain install g --dir out; test ! -e out
  skillvet: the registry's log has forked: it does not go on from the 22 entries that it showed before; if it was restored from a backup, `skillvet trust add --force` accepts that

A user can accept a restored registry. What they saw revoked stays revoked, until the operator has made up for it.

  $ restore; plain trust add --force; json .name install b --dir restored; plain install c --dir out; plain log verify
  KEY  REGISTRY  (log entries read: 21)
  b
  skillvet: author/c@1.0.0 was revoked: Harmful.
  skillvet: author/c@1.0.0 is listed as published, but it was revoked: Harmful.
  FAILED: 21 entries with the tree hash HASH, and 9 releases
  [1]
  $ skillvet revoke c --reason Harmful. --yes >/dev/null; json .verified log verify; rm -r before; skillvet backup before >/dev/null
  true

An edited row shows.

  $ tamper() { restore; sqlite3 "$REGISTRY/registry.db" "$(sqlite3 before/registry.db "SELECT 'DROP TRIGGER ' || name || ';' FROM sqlite_schema WHERE type = 'trigger'") $1"; }
  $ tamper "UPDATE log_entries SET entry = replace(entry, 'leaks', 'keeps')"; plain log verify
  skillvet: the registry's log was edited: its entries are not the ones that its checkpoint signs
  [1]
  $ tamper "DELETE FROM log_entries WHERE entry LIKE '%leaks%'"; plain log verify
  skillvet: the registry's log was edited: its entries are not the ones that its checkpoint signs
  [1]
  $ tamper "UPDATE submissions SET state = 'published' WHERE slug = 'a'"; plain log verify; plain install a --dir out
  skillvet: author/a@1.0.0 is listed as published, but it was revoked: It leaks notes.
  FAILED: 22 entries with the tree hash HASH, and 9 releases
  skillvet: author/a@1.0.0 was revoked: It leaks notes.
  [1]
  $ tamper "UPDATE releases SET version = '2.0.0' WHERE slug = 'b'"; plain log verify
  skillvet: author/b@1.0.0 is in the log, but the registry no longer lists it
  skillvet: author/b@2.0.0: the attestation is for author/b@1.0.0
  FAILED: 22 entries with the tree hash HASH, and 9 releases
  [1]
  $ tamper "DELETE FROM releases WHERE slug = 'b'"; plain log verify
  skillvet: author/b@1.0.0 is in the log, but the registry no longer lists it
  FAILED: 22 entries with the tree hash HASH, and 8 releases
  [1]
  $ tamper "UPDATE attestations SET log_index = 0"; plain install b --dir out
  skillvet: author/b@1.0.0: the log does not have its publication
  [1]
  $ tamper "DELETE FROM key_lists WHERE serial = (SELECT max(serial) FROM key_lists)"; plain install b --dir out
  skillvet: the registry's key list was rolled back from number 9 to 8
  [1]
  $ tamper "UPDATE reports SET json = json || ' '"; plain log verify | head -n 1
  skillvet: author/b@1.0.0: the stored report of submission ID is missing or was changed
  $ test ! -e out

A key that approved hundreds of releases has them recalled in several transactions, each with its own checkpoint.

  $ export SKILLVET_REGISTRY=$PWD/large; for n in $(seq 210); do skill many/s$n "Say $n."; done; skillvet submit many >/dev/null
  $ as busy skillvet review approve --verdict clean --yes &>/dev/null; json .state key revoke busy --reason Lost. | grep -c in-review; json .verified log verify
  210
  true
