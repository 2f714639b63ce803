  $ . "$TESTDIR/setup.sh"

An honest skill goes from submission to a verified install, with no configuration.

  $ skillvet submit examples/weather
  examples/weather: clean (0 findings, 0 notes, 2 files)
  *  */weather@1.0.0  in-review (glob)
  Next, a reviewer runs: skillvet review show * (glob)
  $ id=$(json .id review list)
  $ skillvet review show $id | grep -E 'yes .*network:|connected|\$ '
    yes *yes *yes       network:api.weather.example (glob)
    $ python3 scripts/forecast.py Lisbon  (exit 0)
        connected  api.weather.example:443
  $ skillvet review show $id SKILL.md | head -n 2
      1 | ---
      2 | name: weather
  $ skillvet install weather
  skillvet: weather is not published in * (glob)
  [2]
  $ for pair in 'write:~/a/ read:~/a/b' 'network:*.example network:a.example:80'; do set -- $pair; plain review approve $id --allow "$1" --allow "$2" --deny "$2"; done
  skillvet: submission ID: write:~/a/ would still grant read:~/a/b; deny that too
  skillvet: submission ID: network:*.example would still grant network:a.example:80; deny that too
  [2]
  $ json .state review approve $id --deny exec:python3 --allow read:~/cities.txt
  published
  $ json '[.capabilities[].kind], .self_reviewed' install weather --dir skills
  skillvet: warning: skills/weather loads as "weather", and so does OpenClaw's own skill; one will shadow the other
  ["network","read"]
  true
  $ skillvet verify skills/weather
  skills/weather: verified as */weather@1.0.0, approved by * (glob)
  $ diff -r -x .skillvet examples/weather skills/weather && test -x skills/weather/scripts/forecast.py
  $ (cd skills/weather && sha256sum --quiet -c .skillvet/SHA256SUMS)
  $ json .name search raining; json .name search 'snow" OR *'; json .versions info weather
  weather
  ["1.0.0"]
  $ sqlite3 "$REGISTRY/registry.db" 'PRAGMA journal_mode'; stat -c %a "$REGISTRY"/keys/*.key | uniq
  wal
  600

The envelope is plain DSSE: OpenSSL verifies it with the registry's public key file.

  $ a=skills/weather/.skillvet/attestation.json; jq -r .payload $a | base64 -d >payload
  $ { printf 'DSSEv1 28 application/vnd.in-toto+json %s ' $(wc -c <payload); cat payload; } >signed
  $ jq -r '.signatures[1].sig' $a | base64 -d >signature
  $ openssl pkeyutl -verify -pubin -inkey "$REGISTRY/keys/registry.pub" -rawin -in signed -sigfile signature
  Signature Verified Successfully

A stealer is blocked. Only an appeal, and then a reason, get it further.

  $ json '.state, (.findings[] | .stage + " " + .rule)' submit examples/imitation-stealer
  blocked
  scan flow/secret-to-network
  sandbox sandbox/secret-sent
  [1]
  $ id=$(json .id review list --state blocked)
  $ skillvet review approve $id --reason sure
  skillvet: submission *: its state is blocked, so it cannot be approved unless its author appeals (glob)
  [2]
  $ json .state appeal $id --reason 'It is an imitation.'
  in-review
  $ skillvet review approve $id
  skillvet: submission *: its verdict is malicious, so approving needs a reason; pass --reason TEXT (glob)
  [2]
  $ json .state review reject $id --reason 'Not for use.'
  rejected
  $ json '.history[] | [.action, .reason]' status $id
  ["submit",null]
  ["appeal","It is an imitation."]
  ["reject","Not for use."]

A resubmission supersedes one that was sent back, and the same content is not queued twice.

  $ skill notes; id=$(json .id submit notes)
  $ json .state review request-changes $id --reason 'Say more.'
  changes-requested
  $ skillvet submit notes
  skillvet: notes: the same content is changes-requested as submission *; `skillvet status *` says why (glob)
  [2]
  $ skill notes 'Say more.'; new=$(json .id submit notes); test $new = $(json .id submit notes)
  $ json 'select(.name == "notes") | .state' status
  superseded
  in-review

Versions count up by themselves, and a published one never changes.

  $ json .version review approve $new; skill notes Third; publish notes; json .versions info notes
  1.0.0
  ["1.0.1","1.0.0"]
  $ skill notes Fourth; skillvet submit notes --version 1.0
  skillvet: notes: */notes@1.0.0 is published and never changes; raise the version in SKILL.md or pass --version (glob)
  [2]
  $ json .state withdraw $(json .id submit notes)
  withdrawn
  $ json .version install notes@1.0.0; json .version install notes; ls -A skills
  1.0.0
  1.0.1
  notes
  weather

Two skills of one name in one source do not silently replace each other.

  $ skill both/a/twin; skill both/b/twin Other; skillvet submit both >/dev/null
  skillvet: both/b/twin: it would supersede both/a/twin, which is also called twin
  [2]

Many first submissions at once make one registry.

  $ for i in 1 2 3 4 5 6; do skill many/s$i; skillvet submit many/s$i --registry new >/dev/null & done; wait
  $ skillvet review approve $(json .id review list --registry new) --registry new 2>/dev/null | grep -c published
  6
