  $ . "$TESTDIR/setup.sh"; API=/api/skillvet/v1; PATH=$PATH:/usr/sbin; NATS=$(free_port); QUEUE=nats://127.0.0.1:$NATS
  $ add_user ann; for name in w1 w2; do skillvet key add $name --role worker >/dev/null; mv "$REGISTRY/keys/worker-$name.key" $name.key; done
  $ run_broker() { start broker nats-server -js -a 127.0.0.1 -p "$NATS" -sd "$1"; await listening "$NATS"; }
  $ work() { start "$1" env HOME="$PWD/homes/$1" skillvet worker --queue "$QUEUE" --registry "$URL" --key "$1.key" --jobs 1; }
  $ query() { sqlite3 -cmd '.timeout 9000' "$REGISTRY/registry.db" "$1"; }
  $ holds() { [ "$(query "SELECT $1")" = 1 ]; }
  $ slow() { skill "$1" $'```sh\nbash a.sh\n```'; echo "python3 -c 'sum(range($2))' # $1" >"$1/a.sh"; }
  $ run_broker store; serve --queue "$QUEUE" --lease 2s

A worker vets on its own machine, and signs its result.

  $ work w1; by ann json '[.verdict, .state, (.findings | any(.stage == "sandbox"))]' submit examples/imitation-stealer
  ["malicious","blocked",true]
  [1]
  $ query 'SELECT envelope FROM results' | jq -r .payload | base64 -d | jq -c keys; query 'SELECT worker FROM results'
  ["digest","job","model_tokens","origin","report","rules","sandbox_ms","time"]
  w1

A worker, the broker with all that it stored, and the server are killed in mid-run. Each submission ends with one result.

  $ for n in $(seq 14); do slow many/s$n 9_000_000; done; work w2
  $ by ann json .state submit many --no-wait | uniq -c
       14 vetting
  $ await holds "count(*) FROM jobs WHERE worker = 'w1' AND lease_ends"; stop "$w1" KILL
  $ await holds 'count(*) > 3 FROM results'; stop "$broker" KILL; work w1; run_broker another-store
  $ await holds 'count(*) > 6 FROM results'; stop "$server" KILL; holds 'count(*) > 0 FROM jobs' && echo 'some were left'
  some were left
  $ serve --queue "$QUEUE" --lease 2s; await holds 'count(*) = 0 FROM jobs'
  $ query 'SELECT state, count(*), count(r.worker), count(DISTINCT r.submission) FROM submissions LEFT JOIN results r ON r.submission = id GROUP BY state'
  blocked|1|1|1
  in-review|14|14|14

A worker that is asked to stop gives its job back, and that is not held against the job. One that keeps killing workers
fails.

  $ stop "$w2"; slow killer 900_000_000; KILLER=$(by ann json .id submit killer --no-wait)
  $ await holds 'count(lease_ends) FROM jobs'; stop "$w1"; query 'SELECT deaths, lease_ends FROM jobs'
  0|
  $ for n in 0 1 2; do work w1; await holds "count(lease_ends) FROM jobs WHERE deaths = $n"; stop "$w1" KILL; done
  $ await holds 'count(*) = 0 FROM jobs'; by ann json '[.state, .verdict, .error]' status "$KILLER"
  ["failed","error","3 workers died or fell silent while vetting it"]

Only a listed worker's key, under the server's rules, gets a job.

  $ skill next; NEXT=$(by ann json .id submit next --no-wait); (umask 077; openssl genpkey -algorithm ed25519 >stranger.key)
  $ by nobody plain worker --queue "$QUEUE" --key stranger.key
  skillvet: the server does not list that key as a worker's; an admin runs `skillvet key add NAME --role worker --public-key FILE`
  [2]
  $ mkdir rules; echo bad.example >rules/hosts.txt; by nobody plain worker --queue "$QUEUE" --key w1.key --rules rules | tail -1
  skillvet: the worker has other rules than the server; give both the same version, --rules and --osv
  $ voucher() {
  >   local payload type=application/vnd.skillvet.voucher+json
  >   payload=$(query 'SELECT envelope FROM results LIMIT 1' | jq -r .payload | base64 -d | jq -c ".job = \"$NEXT\" | .time = (now | todate) | $3")
  >   printf 'DSSEv1 %d %s %d %s' ${#type} $type ${#payload} "$payload" >signed
  >   jq -nc --arg type $type --arg payload "$payload" --arg id "$(json "select(.name == \"$2\").id" key list)" \
  >     --arg sig "$(openssl pkeyutl -sign -rawin -inkey "$1" -in signed | base64 -w0)" --rawfile text report.json \
  >     '{text: $text, envelope: {payloadType: $type, payload: ($payload | @base64), signatures: [{keyid: $id, sig: $sig}]} | tojson}'
  > }
  $ claim() { get nobody "$API/jobs/$NEXT/claim" -d "$(voucher "$1" "$2" ".report = null | ${3:-.}")" | head -1; }
  $ json . test next | tr -d '\n' >report.json
  $ claim stranger.key w1; claim "$REGISTRY/keys/registry.key" registry; claim w1.key w1 '.job = "other"'; claim w1.key w1 '.time = "2020-01-01T00:00:00Z"'
  {"error":"the voucher is not signed by a listed worker key","kind":"forbidden"}
  {"error":"the voucher is not signed by a listed worker key","kind":"forbidden"}
  {"error":"the voucher is for another job","kind":"forbidden"}
  {"error":"the worker's clock and the server's differ by more than 5 minutes","kind":"forbidden"}

A result is bound to its job's content, its rules and its worker, and is taken once.

  $ stop "$server"; serve --queue "$QUEUE" --lease 1h; claim w1.key w1 | jq -r .job.ticket >job.token; claim w2.key w2
  {"error":"no such job waits","kind":"refused"}
  $ hand_in() { ask job "$API/jobs/$NEXT/result" -d "$(voucher "$1.key" "$1" ".digest = $(jq .digest report.json) | .report = \"sha256:$(sha256sum <report.json | cut -c-64)\" | ${2:-.}")"; }
  $ hand_in w2; hand_in w1 '.report = .rules'; hand_in w1 '.rules = .digest'
  {"error":"another worker claimed that job","kind":"refused"} 409
  {"error":"the voucher is for another report","kind":"forbidden"} 403
  {"error":"the worker has other rules than the server; give both the same version, --rules and --osv","kind":"forbidden"} 403
  $ mv report.json good.json; json . test examples/weather >report.json; hand_in w1
  {"error":"the result is about other content","kind":"refused"} 409
  $ mv good.json report.json; hand_in w1; hand_in w1; by ann json .state status "$NEXT"
  {} 200
  {"error":"that is not the ticket of a job that is under way","kind":"unknown-user"} 401
  in-review

A worker whose result is never acknowledged tries only until its lease ends, and then goes on to the next job.

  $ stop "$server"; serve --queue "$QUEUE" --lease 2s; LOSSY=$(free_port); skill first; skill second
  $ start lossy python3 "$TESTDIR/../fixtures/liar.py" "$LOSSY" "$URL" /result /result --fail; await listening "$LOSSY"
  $ : >w1.log; URL=http://127.0.0.1:$LOSSY work w1; by ann json .state submit first; await grep -q result-not-taken w1.log; by ann json .state submit second
  in-review
  in-review
