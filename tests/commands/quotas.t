  $ . "$TESTDIR/setup.sh"; API=/api/skillvet/v1
  $ plain tier set small --submissions 3 --storage 64K; plain tier set small --model-tokens 1000; plain tier set small --storage lots
  There was no registry in REGISTRY, so this made one.
  small       3 submissions a day, 64 KB of storage
  small       3 submissions a day, 64 KB of storage, 1000 model tokens a day
  skillvet: --storage takes a size such as 500MB, not 'lots' (see `skillvet tier set --help`)
  [2]
  $ plain tier set brief --sandbox-seconds 1 >/dev/null; plain tier set slow --requests 4 >/dev/null; plain tier list
  anonymous   no caps
  brief       1 sandbox seconds a day
  default     no caps
  slow        4 requests a minute
  small       3 submissions a day, 64 KB of storage, 1000 model tokens a day
  $ add_user ann --tier small; add_user bob --tier brief; add_user cy --tier slow; add_user dee; add_user eve; serve --jobs 1

Of many submissions at once, only as many as the cap allows get in.

  $ for n in $(seq 8); do skill s$n "Say $n."; by ann skillvet submit s$n >/dev/null 2>&1 & jobs+=($!); done; wait "${jobs[@]}" || true
  $ by ann json .id status | wc -l
  3
  $ skill more; by ann plain submit more
  skillvet: more: the tier small allows 3 submissions a day, and that has run out; it resets at DATE
  [2]
  $ get ann /api/v1/skills -i -F 'payload={"slug":"more"}' -F 'files=@more/SKILL.md;filename=SKILL.md' | grep -aE '^(HTTP|Retry|the tier)' | sed -E 's/\r//; s/: [0-9]+$/: N/; s/at 2.*/at DATE/'
  HTTP/1.1 429 Too Many Requests
  Retry-After: N
  the tier small allows 3 submissions a day, and that has run out; it resets at DATE
  $ by ann plain usage | sed -E 's/^(storage|requests|sandbox_seconds)( +)[0-9.]+( [KB]+)?/\1\2N/'
  ann, of the tier small:
  submissions      3 of 3; resets at DATE
  sandbox_seconds  N, no cap
  storage          N of 64 KB
  model_tokens     0 of 1000; resets at DATE
  requests         N, no cap

What is refused costs nothing, and storage does not reset.

  $ plain tier set small --submissions none >/dev/null; seq 20000 >more/big.txt; by ann plain submit more
  skillvet: more: the tier small allows 64 KB of storage, and that has run out; it does not reset, but an admin can raise it
  [2]
  $ ask ann /api/v1/skills/-/upload-url -d "{\"size\":99999,\"sha256\":\"$(sha256sum </dev/null | cut -c-64)\"}"
  the tier small allows 64 KB of storage, and that has run out; it does not reset, but an admin can raise it 429
  $ by ann json 'select(.cap == "submissions").used' usage
  3

Files of a failed upload still count, and so do an import's marks.

  $ head -c 40000 /dev/zero >zeros; ANNOUNCE="{\"size\":40000,\"sha256\":\"$(sha256sum <zeros | cut -c-64)\"}"
  $ TICKET=$(get ann /api/v1/skills/-/upload-url -d "$ANNOUNCE" | jq -r .uploadTicket); get ann "/api/v1/uploads/$TICKET" --data-binary @zeros -o /dev/null
  $ ask ann /api/v1/skills -d "{\"slug\":\"z\",\"files\":[{\"path\":\"z\",\"storageId\":\"$TICKET\"}]}"; ask ann /api/v1/skills/-/upload-url -d "$ANNOUNCE"
  there is no SKILL.md that is a regular file 400
  the tier small allows 64 KB of storage, and that has run out; it does not reset, but an admin can raise it 429
  $ { json "{submit: {marks: (\"m\" * 30000)}, report: ., files: [{path: \"SKILL.md\", size: $(wc -c <s1/SKILL.md)}]}" scan s1; cat s1/SKILL.md; } |
  >   ask ann $API/submissions --data-binary @-
  {"error":"the tier small allows 64 KB of storage, and that has run out; it does not reset, but an admin can raise it","kind":"quota"} 429

A skill whose sandbox seconds run out fails, and is never passed half tried.

  $ skill busy $'```sh\nbash a.sh\n```\n```sh\nbash b.sh\n```'
  $ for name in a b; do echo 'python3 -c "sum(range(200_000_000))"' >busy/$name.sh; done
  $ by bob json .state submit busy; by bob plain submit s1
  skillvet: busy: the tier's sandbox seconds ran out while it was being vetted; submit it again once they have reset
  failed
  skillvet: s1: the tier brief allows 1 sandbox seconds a day, and that has run out; it resets at DATE
  [2]

Requests count by the minute, for a user and for each stranger's address. Health is not counted.

  $ plain tier set anonymous --requests 2 >/dev/null; while [ "$(date +%-S)" -gt 56 ]; do sleep 1; done
  $ for n in 1 2 3 4 5; do get cy $API/me -o /dev/null -w '%{http_code} '; done; ask cy $API/me
  200 200 200 200 429 {"error":"the tier slow allows 4 requests a minute, and that has run out; it resets at DATE","kind":"quota"} 429
  $ for path in / / / /healthz; do get nobody $path -o /dev/null -w '%{http_code} '; done; get dee / -o /dev/null -w '%{http_code}\n'
  200 200 429 200 200

One tenant's many do not keep another's one waiting. Here nothing is vetted until both are in.

  $ stop "$server"; serve --queue "nats://127.0.0.1:$(free_port)"
  $ for n in $(seq 30); do skill many/m$n "Say $n."; done; by dee skillvet submit many --no-wait >/dev/null
  $ LONE=$(by eve json .id submit s1 --no-wait); by eve json '[.state, .verdict]' status "$LONE"; by eve plain status "$LONE" | head -1
  ["vetting","pending"]
  eve/s1@1.0.0  pending, vetting
  $ stop "$server"; : >server.log; serve --jobs 1; by eve json .state submit s1
  in-review
  $ grep job-claimed server.log | grep -n "$LONE" | cut -d: -f1
  2
