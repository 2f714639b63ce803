  $ . "$TESTDIR/setup.sh"; export SKILLVET_USER=ann; API=/api/skillvet/v1
  $ for n in $(seq 500); do skill many/s$n "Number $n."; done; skillvet import many --owner spam >/dev/null 2>&1; skillvet review approve --owner spam --yes &>/dev/null
  $ skill good; grant good exec:du; skill bad 'Be bad.'; grant bad; skillvet review amend good --deny exec:du >/dev/null; skillvet revoke bad --reason Bad. >/dev/null
  $ skillvet review ban spam --reason Spam. --yes &>/dev/null; serve; json .type log list | wc -l
  1006
  $ read_by() { : >server.log; by "$@"; jq -s '[.[] | select(.route == "/api/skillvet/v1/log") | .bytes] | add // 0 | if . > 10000 then "read the log" else "did not" end' -r server.log; }

A new client of a long log reads its signed summary instead, and still knows what was revoked or narrowed.

  $ read_by first plain verify skills/{good,bad}; by first plain install good --dir theirs | head -1
  skills/good: FAILED: a reviewer has taken capabilities from ann/good@1.0.0; `skillvet update` fetches its new list
  skills/bad: FAILED: ann/bad@1.0.0 was revoked: Bad.
  did not
  Installed ann/good@1.0.0 in theirs/good

From there on it reads each new entry, and notices a rollback.

  $ skillvet backup older >/dev/null; skillvet revoke good --reason Later. >/dev/null; by first plain verify theirs/good
  theirs/good: FAILED: ann/good@1.0.0 was revoked: Later.
  [1]
  $ stop "$server"; mv "$REGISTRY" newer; cp -r older "$REGISTRY"; serve; by first plain verify theirs/good | cut -d';' -f1
  theirs/good: FAILED: the registry's log was rolled back: it had 1007 entries and now has 1006

A summary that leaves a revocation out does not match its signature, so the whole log is read.

  $ sqlite3 "$REGISTRY/registry.db" "DELETE FROM log_notes WHERE name = 'ann/bad@1.0.0'"; read_by second plain verify skills/bad
  skills/bad: FAILED: ann/bad@1.0.0 was revoked: Bad.
  read the log

Without a summary that checks out, the registry makes a new one from the log.

  $ stop "$server"; sqlite3 "$REGISTRY/registry.db" "DELETE FROM settings WHERE name = 'summary'"; serve; read_by third plain verify skills/bad
  skills/bad: FAILED: ann/bad@1.0.0 was revoked: Bad.
  did not
