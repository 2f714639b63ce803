  $ . "$TESTDIR/setup.sh"; API=/api/skillvet/v1
  $ add_user ann; add_user rita --role reviewer; serve
  $ RAW=(python3 "$TESTDIR/../fixtures/raw_client.py" "$PORT"); raw() { "${RAW[@]}" "$@"; }
  $ AUTH="Authorization: Bearer $(cat ann.token)"

Slow requests get a 408, however steadily they drip. They are left to run while the rest is tried.

  $ start headers "${RAW[@]}" --drip 'GET / HTTP/1.1\r\nX: '; start body "${RAW[@]}" --drip "POST $API/complaints HTTP/1.1\r\nHost: a\r\n$AUTH\r\nContent-Length: 9999\r\n\r\n"

What is too large is refused by its headers, and a stranger before that.

  $ raw "POST $API/submissions HTTP/1.1\r\nHost: a\r\n$AUTH\r\nContent-Length: 999999999999\r\n\r\n"
  HTTP/1.1 413 Content Too Large {"error":"the request passes the limit of 104 MB","kind":"limit"}
  $ raw "POST $API/submissions HTTP/1.1\r\nHost: a\r\nContent-Length: 99999999\r\n\r\n"
  HTTP/1.1 401 Unauthorized {"error":"that needs a token; put yours in SKILLVET_TOKEN","kind":"unknown-user"}
  $ head -c 70000 /dev/zero | ask ann $API/complaints --data-binary @-
  {"error":"the request passes the limit of 64 KB","kind":"limit"} 413
  $ ask ann $API/complaints -H 'Transfer-Encoding: chunked' -d '{}'
  {"error":"a body needs a Content-Length","kind":"input"} 411
  $ raw "GET / HTTP/1.1\r\nX: $(printf %40000s | tr ' ' a)\r\n\r\n" | cut -c-12; raw "GET /$(printf %40000s | tr ' ' a) HTTP/1.1\r\n\r\n" | cut -c-12
  HTTP/1.1 431
  HTTP/1.1 414

Large bodies share a budget of memory, of which one user gets only a part. JSON is counted before it is parsed.

  $ LARGE="POST $API/submissions HTTP/1.1\r\nHost: a\r\n$AUTH\r\nContent-Length: 100000000\r\nExpect: 100-continue\r\n\r\n"
  $ start large "${RAW[@]}" --hold "$LARGE"; await grep -q Continue large.log; raw "$LARGE"; raw "${LARGE/$(cat ann.token)/$(cat rita.token)}"
  HTTP/1.1 429 Too Many Requests {"error":"the server is busy with other large transfers; try again shortly","kind":"quota"}
  HTTP/1.1 100 Continue
  $ stop "$large"; has_room() { raw "$LARGE" | grep -q Continue; }; await has_room
  $ jq -nc '{x: [range(200000) | {}]}' | ask ann $API/submissions/preview --data-binary @-
  {"error":"the request passes the limit of 200000 JSON values","kind":"limit"} 413

What is malformed is told so.

  $ raw 'GET / HTTP/9.9\r\n\r\n' | cut -c-12; raw 'POST /api/v1/skills HTTP/1.1\r\nHost: a\r\nContent-Length: -1\r\n\r\n' | cut -c-12
  HTTP/1.1 505
  HTTP/1.1 400
  $ for json in '{' '[]' '{"slug":7}' '{"slug":"a","slug":"b"}' '{"slug":"a\u0000","reason":"r"}'; do ask ann $API/complaints -d "$json"; done
  {"error":"invalid JSON at line 1: string or '}' expected near end of file","kind":"input"} 400
  {"error":"expected a JSON object","kind":"input"} 400
  {"error":"slug: missing or malformed","kind":"input"} 400
  {"error":"invalid JSON at line 1: duplicate object key near '\"slug\"'","kind":"input"} 400
  {"error":"invalid JSON at line 1: \\u0000 is not allowed without JSON_ALLOW_NUL near '\"a\\u0000\"'","kind":"input"} 400
  $ ask ann "$API/log?start=-1&end=2"; ask ann "$API/log/proof?start=9&end=99999999999999999"; ask ann $API/me -X PUT; ask ann /api/v1/nothing
  {"error":"start: missing or malformed","kind":"input"} 400
  {"error":"the log has no such entry","kind":"not-found"} 404
  {"error":"that method is not allowed here","kind":"not-found"} 405
  there is nothing at this address 404
  $ ask ann '/api/v1/search?q=%22%ff%00*%20NEAR(%20OR'; ask ann /api/v1/skills/%ff%0d%0a; ask ann /api/v1/download
  {"results":[]} 200
  Skill not found 404
  Skill not found 404
  $ ask ann /api/v1/skills -H 'Content-Type: multipart/form-data; boundary=b' -d '--b'
  the multipart form is malformed or cut short 400
  $ skill one; for path in ../x /etc/x a/../../x; do
  >   ask ann /api/v1/skills -F 'payload={"slug":"one"}' -F 'files=@one/SKILL.md;filename=SKILL.md' -F "files=@one/SKILL.md;filename=$path"
  > done
  the path '../x' climbs out of its folder 400
  the path '/etc/x' is absolute 400
  the path 'a/../../x' climbs out of its folder 400

Nothing in a submission makes the server fetch, or passes for its verdict.

  $ ask ann /api/v1/skills -d '{"slug":"far","source":{"kind":"github","url":"https://far.example/a.zip"},"files":[]}'
  there is no SKILL.md that is a regular file 400
  $ { json '{submit: {}, report: (.findings = [] | .stages = ["scan", "sandbox"]), files: [{path: "SKILL.md", size: 0}]}' test one |
  >     jq -c ".files[0].size = $(wc -c <examples/imitation-stealer/SKILL.md)"; cat examples/imitation-stealer/SKILL.md; } >forged
  $ FORGED=$(get ann $API/submissions --data-binary @forged | jq -r .submission.id)
  $ is_vetted() { [ "$(by ann json .state status "$FORGED")" != vetting ]; }; await is_vetted; by ann json '.findings | length > 0' status "$FORGED"
  true

An upload is the bytes that were announced, and its user's own.

  $ TICKET=$(get ann /api/v1/skills/-/upload-url -d "{\"size\":$(wc -c <one/SKILL.md),\"sha256\":\"$(sha256sum <one/SKILL.md | cut -c-64)\"}" | jq -r .uploadTicket)
  $ FINISH="{\"slug\":\"two\",\"version\":\"1.0.0\",\"files\":[{\"path\":\"SKILL.md\",\"storageId\":\"$TICKET\"}]}"
  $ ask ann /api/v1/skills -d "$FINISH"; ask ann "/api/v1/uploads/$TICKET" -d other; ask rita "/api/v1/uploads/$TICKET" --data-binary @one/SKILL.md
  SKILL.md was announced, but not uploaded 400
  the file does not have the size and hash that were announced 400
  that upload is unknown, or has expired 400
  $ get ann "/api/v1/uploads/$TICKET" --data-binary @one/SKILL.md -o /dev/null; ask rita /api/v1/skills -d "$FINISH"
  SKILL.md: that upload is unknown, or has expired 400
  $ ask ann /api/v1/skills -d "$FINISH"; ask ann /api/v1/skills -d "$FINISH"; by ann json .name status | grep -c two
  {"ok":true,"skillId":"ann/two","versionId":"ID","publicationStatus":"pending"} 200
  {"ok":true,"skillId":"ann/two","versionId":"ID","publicationStatus":"pending"} 200
  1

No route gives the bytes of what is not approved, or of what another process has just revoked.

  $ bytes() { for path in download?slug=$1 "download?slug=$1&version=1.0.0" "skills/$1/"{file?path=SKILL.md,install,versions/1.0.0} \
  >     "../../ann/skills/$1/.well-known/agent-skills/index.json"; do get ann "/api/v1/$path" -o /dev/null -w '%{http_code} '; done; echo .; }
  $ skill three; by ann skillvet submit three >/dev/null; bytes three; release ann three; bytes three; bytes three
  404 404 404 404 404 404 .
  200 200 200 200 200 200 .
  200 200 200 200 200 200 .
  $ skillvet revoke ann/three --reason Bad. >/dev/null; bytes three
  403 403 403 403 403 403 .

A damaged store is the operator's to hear of.

  $ skill four; release ann four; HASH=$(sha256sum <four/SKILL.md); echo more >>"$REGISTRY/objects/${HASH:0:2}/${HASH:2:62}"
  $ ask nobody '/api/v1/download?slug=four'; grep -c 'does not match its digest' server.log
  the server failed; its log says why 500
  1

The API's description is the one in the docs. Health and metrics answer, and the log is JSON with no secret.

  $ get nobody /openapi.json | jq . | diff - <(jq . "$TESTDIR/../../docs/openapi.json") | head
  $ get nobody /healthz | jq -r .status; get nobody /metrics | grep -E '^skillvet_(jobs|submissions|log|requests.*download)'
  ok
  skillvet_requests_total{method="GET",route="/api/v1/download",status="2xx"} 4
  skillvet_requests_total{method="GET",route="/api/v1/download",status="4xx"} 5
  skillvet_requests_total{method="GET",route="/api/v1/download",status="5xx"} 1
  skillvet_jobs{state="waiting"} 0
  skillvet_jobs{state="running"} 0
  skillvet_submissions{state="in-review"} 2
  skillvet_submissions{state="published"} 1
  skillvet_submissions{state="revoked"} 1
  skillvet_log_entries 5
  $ jq -r .event server.log | sort -u; grep -cE "svt_|$TICKET" server.log
  job-claimed
  job-done
  listening
  request
  request-failed
  0
  [1]
  $ await has_ended "$headers"; await has_ended "$body"; cat headers.log body.log
  HTTP/1.1 408 Request Timeout
  HTTP/1.1 408 Request Timeout

A request that is under way when the server is told to stop is still answered.

  $ start last "${RAW[@]}" --then '{"items":[]}' 'POST /api/v1/skills/-/security-verdicts HTTP/1.1\r\nHost: a\r\nContent-Length: 12\r\nExpect: 100-continue\r\n\r\n'
  $ await grep -q Continue last.log; stop "$server"; await has_ended "$last"; cat last.log; tail -2 server.log | jq -r .event
  HTTP/1.1 100 Continue
  HTTP/1.1 200 OK {"schema":"clawhub.skill.security-verdicts.v1","items":[]}
  stopping
  request

With a certificate it speaks only HTTPS, and clients check that.

  $ openssl req -x509 -newkey ed25519 -nodes -subj /CN=localhost -addext subjectAltName=IP:127.0.0.1 -keyout tls.key -out tls.pem 2>/dev/null
  $ plain serve --tls-cert tls.pem --tls-key one/SKILL.md --listen 127.0.0.1:0
  skillvet: tls.pem and one/SKILL.md are not a PEM certificate and its unencrypted key
  [2]
  $ serve --tls-cert tls.pem --tls-key tls.key; get nobody /healthz; URL=https://127.0.0.1:$PORT
  $ by ann plain search four | cut -c-60; SSL_CERT_FILE=tls.pem by ann plain search four; ask nobody /.well-known/clawhub.json --cacert tls.pem
  skillvet: URL: the request failed: SSL certificate problem: 
  ann/four@1.0.0
      A sample.
  {"apiBase":"URL"} 200

The confined process that downloads a source may read that certificate too.

  $ skill five; SSL_CERT_FILE=$PWD/tls.pem release ann five; SSL_CERT_FILE=$PWD/tls.pem json .name scan "$URL/api/v1/download?slug=five"
  five

Behind a proxy, it is told its URL and takes the address that the proxy adds.

  $ stop "$server"; serve --proxied --url https://skills.example/hub/
  $ ask nobody /api/v1/skills/four/install -H 'X-Forwarded-For: 192.0.2.9' -H 'X-Forwarded-For: 192.0.2.1, 192.0.2.2'; stop "$server"; grep install server.log | tail -1 | jq -r .address
  {"ok":true,"slug":"four","installKind":"archive","archive":{"version":"1.0.0","downloadUrl":"https://skills.example/hub/api/v1/download?slug=four&ownerHandle=ann&version=1.0.0"}} 200
  192.0.2.2
