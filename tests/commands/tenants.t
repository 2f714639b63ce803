  $ . "$TESTDIR/setup.sh"; API=/api/skillvet/v1

A token is shown once, and only its hash is stored.

  $ plain user add ann | sed -E 's/svt_[0-9a-f]{64}/TOKEN/'; json .token user rotate ann >ann.token
  There was no registry in REGISTRY, so this made one.
  ann                 author    default
  SKILLVET_TOKEN=TOKEN
  The token is shown only now; `skillvet user rotate ann` replaces it.
  $ add_user bob; add_user rita --role reviewer; add_user adam --role admin; plain user list
  adam                admin     default
  ann                 author    default
  bob                 author    default
  rita                reviewer  default
  $ sqlite3 "$REGISTRY/registry.db" .dump | grep -cF -f ann.token
  0
  [1]
  $ plain user add ann; plain user add 'Ann Lee'; plain user add cy --role boss; plain user add cy --tier gold
  skillvet: ann is a user already; `skillvet user set` changes their role or tier
  skillvet: 'Ann Lee' is not a name: use small letters, digits, dots and hyphens (see `skillvet user add --help`)
  skillvet: a role is author, reviewer or admin, not 'boss' (see `skillvet user add --help`)
  skillvet: there is no tier 'gold'; `skillvet tier set gold` makes it
  [2]
  $ serve; skill open; release ann open

Each route, as a stranger, a removed user, an author, a reviewer and an admin: 401, 403, or let in. The requests name
nothing that exists, so none changes anything.

  $ add_user gone --role admin; by adam plain user remove gone; add_user spare; cp spare.token spare.first
  Removed gone. Their releases stay, and so does their key unless `skillvet key revoke` ends it.
  $ get nobody /openapi.json | jq -r '.paths | to_entries[] | .key as $path | .value | keys[] | "\(ascii_upcase) \($path)"' |
  > while read -r method path; do
  >   printf '%s %s:' "$method" "${path#$API}"
  >   for user in nobody gone ann rita adam; do
  >     [ "$path" != $API/me/token ] || { [ $user != nobody ] && [ $user != gone ] && user=spare; }
  >     status=$(get $user "$(sed "s/{owner}\/usage/$user\/usage/; s/{[a-z]*}/x/g" <<<"$path")" -X "$method" -o reply -w '%{http_code}')
  >     [ $user != spare ] || jq -r .user.token reply >spare.token
  >     case $status in 401 | 403 | 5?? | 000) printf ' %s' "$status" ;; *) printf ' in' ;; esac
  >   done; echo
  > done
  GET /trust: in 401 in in in
  GET /checkpoint: in 401 in in in
  GET /log: in 401 in in in
  GET /log/proof: in 401 in in in
  GET /log/summary: in 401 in in in
  GET /search: in 401 in in in
  GET /skills/{slug}: in 401 in in in
  GET /releases: in 401 in in in
  GET /bundles/{digest}/releases: in 401 in in in
  GET /bundles/{digest}: in 401 in in in
  GET /submissions/{id}: in 401 in in in
  GET /submissions/{id}/history: in 401 in in in
  GET /submissions/{id}/reports/{digest}: in 401 in in in
  GET /me: 401 401 in in in
  POST /me/token: 401 401 in in in
  GET /users/{owner}/usage: 401 401 in in in
  GET /submissions: 401 401 in in in
  POST /submissions: 401 401 in in in
  POST /submissions/preview: 401 401 in in in
  GET /marks/{mark}: 401 401 in in in
  POST /submissions/{id}/plea: 401 401 in in in
  POST /complaints: 401 401 in in in
  POST /yanks: 401 401 in in in
  GET /queue: 401 401 403 in in
  GET /owners/{owner}/submissions: 401 401 403 in in
  GET /submissions/{id}/background: 401 401 403 in in
  POST /submissions/{id}/claim: 401 401 403 in in
  POST /submissions/{id}/decision: 401 401 403 in in
  POST /submissions/{id}/rescan: 401 401 403 in in
  POST /revocations: 401 401 403 in in
  POST /owners/{owner}/unban: 401 401 403 in in
  POST /me/key: 401 401 403 in in
  POST /keys: 401 401 403 403 in
  GET /users: 401 401 403 403 in
  POST /users: 401 401 403 403 in
  GET /tiers: 401 401 403 403 in
  POST /tiers: 401 401 403 403 in
  POST /transfers: 401 401 403 403 in
  GET /audit: 401 401 403 403 in
  GET /upstreams: 401 401 403 403 in
  POST /upstreams: 401 401 403 403 in
  GET /webhooks: 401 401 403 403 in
  POST /webhooks: 401 401 403 403 in
  POST /jobs/{id}/claim: in 401 in in in
  POST /jobs/{id}/renewal: 401 401 401 401 401
  POST /jobs/{id}/return: 401 401 401 401 401
  POST /jobs/{id}/result: 401 401 401 401 401
  GET /api/v1/download: in in in in in
  DELETE /api/v1/skills/{slug}: 401 401 403 403 403
  GET /api/v1/skills/{slug}: in in in in in
  GET /api/v1/search: in in in in in
  GET /api/v1/skills: in in in in in
  POST /api/v1/skills: 401 401 in in in
  GET /api/v1/trending: in in in in in
  GET /api/v1/resolve: in in in in in
  GET /api/v1/skills/{slug}/versions: in in in in in
  DELETE /api/v1/skills/{slug}/versions/{version}: 401 401 403 403 403
  GET /api/v1/skills/{slug}/versions/{version}: in in in in in
  GET /api/v1/skills/{slug}/file: in in in in in
  GET /api/v1/skills/{slug}/install: in in in in in
  GET /api/v1/skills/{slug}/verify: in in in in in
  POST /api/v1/skills/-/security-verdicts: in in in in in
  GET /api/v1/whoami: 401 401 in in in
  POST /api/v1/skills/-/upload-url: 401 401 in in in
  POST /api/v1/uploads/{ticket}: 401 401 in in in
  GET /.well-known/clawhub.json: in in in in in
  GET /{owner}/skills/{slug}/.well-known/agent-skills/index.json: in in in in in
  GET /: in in in in in
  GET /{owner}/skills/{slug}: in in in in in
  GET /{owner}/skills/{slug}/file: in in in in in
  GET /{owner}/skills/{slug}/changes: in in in in in
  GET /{owner}/skills: in in in in in
  GET /revocations: in in in in in
  GET /log: in in in in in
  GET /sign-in: in in in in in
  POST /sign-in: 401 401 401 401 401
  POST /sign-out: in in in in in
  GET /style.css: in in in in in
  GET /openapi.json: in 401 in in in
  GET /healthz: in 401 in in in
  GET /metrics: in 401 in in in

A rotated token ends at once, and a role changes at once.

  $ cp spare.first old.token; ask old $API/me; ask spare $API/me
  {"error":"this registry does not know that token; its admin can give you a new one","kind":"unknown-user"} 401
  {"user":{"name":"spare","role":"author","tier":"default","token":null,"expires":null}} 200
  $ by adam plain user set spare --role reviewer; by spare plain review list
  spare               reviewer  default
  No such submission is in-review.

An author acts only on their own, and cannot decide by the route for pleas.

  $ skill draft; DRAFT=$(by ann json .id submit draft)
  $ by bob plain status "$DRAFT"; by bob plain withdraw "$DRAFT"; by bob plain usage --user ann
  skillvet: there is no submission 'ID' in URL
  skillvet: there is no submission 'ID' in URL
  skillvet: only an admin sees another's usage
  [2]
  $ ask ann "$API/submissions/$DRAFT/plea" -d '{"act":{"action":"reject","reason":"x"}}'
  {"error":"a plea is to appeal or withdraw, and a decision is any of the rest","kind":"forbidden"} 403
  $ ask ann "$API/bundles/$(by ann json .digest status "$DRAFT")"
  {"error":"no published release has that content","kind":"not-found"} 404

A name is its owner's until an admin transfers it.

  $ skill open 'Say more.'; by bob plain submit open --owner ann
  skillvet: open: ann/open is not yours to submit to; an admin can transfer a name
  [2]
  $ by bob plain import open --owner ann | head -1
  skillvet: open: ann is a user of this registry, and an import does not take their names; pass --owner NAME to import it under another, or your own
  $ by adam plain user transfer ann/open bob; by ann plain submit open; by bob plain submit open --owner ann
  ann/open is now bob's, who submits to it with --owner ann
  skillvet: open: ann/open was transferred to bob
  open: clean (0 findings, 0 notes, 1 file)
  ID  ann/open@1.0.1  in-review
  Next, a reviewer runs: skillvet review show ID

A private skill is its owner's and the reviewers'.

  $ skill zebra 'Stripes of the okapi.'; release ann zebra --private
  $ ZEBRA=$(by ann json 'select(.name == "zebra").id' status); DIGEST=$(by ann json .digest status "$ZEBRA")
  $ by ann plain install zebra --dir mine; by ann plain verify mine/zebra; by rita plain search zebra
  Installed ann/zebra@1.0.0 in mine/zebra
  approved: by rita at DATE
       may: use no capability
  mine/zebra: verified as ann/zebra@1.0.0, approved by rita
  ann/zebra@1.0.0
      A sample.
  $ for user in ann rita; do get $user '/api/v1/download?slug=zebra' -o zip -w '%{http_code}\n'; done
  200
  200

To everyone else, each route answers as it does for a skill that never was.

  $ REPORT=$(sqlite3 "$REGISTRY/registry.db" "SELECT report FROM submissions WHERE id = '$ZEBRA'"); NONE=sha256:$(sha256sum </dev/null | cut -c-64)
  $ probe() {
  >   for path in "$API/search?q=$2&limit=9" "$API/skills/$2" "$API/bundles/$4" "$API/bundles/$4/releases" "$API/submissions/$3" \
  >       "$API/submissions/$3/history" "$API/submissions/$3/reports/$REPORT" "/api/v1/search?q=$2" "/api/v1/skills?prefix=$2" \
  >       "/api/v1/skills/$2"{,/versions,/versions/1.0.0,/install,/verify,/file?path=SKILL.md} "/api/v1/"{download,resolve}"?slug=$2" \
  >       "/?q=$2" "/ann/skills/$2"{,/.well-known/agent-skills/index.json}; do
  >     get "$1" "$path" -w ' %{http_code}\n'
  >   done
  >   get "$1" /api/v1/skills/-/security-verdicts -d "{\"items\":[{\"slug\":\"$2\",\"version\":\"1.0.0\"}]}"
  >   by "$1" skillvet report "ann/$2" --reason x; by "$1" skillvet withdraw "$3"
  > }
  $ for user in nobody bob; do
  >   diff <(probe $user zebra "$ZEBRA" "$DIGEST" 2>&1 | sed "s/zebra/N/g; s/$ZEBRA/I/") <(probe $user tapir aaaaaaaaaa "$NONE" 2>&1 | sed 's/tapir/N/g; s/aaaaaaaaaa/I/')
  > done
  $ probe ann zebra "$ZEBRA" "$DIGEST" 2>&1 | grep -ac ' 200$'
  20
  $ by bob plain submit zebra --owner ann; skill tapir; by bob plain submit tapir --owner ann
  skillvet: zebra: ann/zebra is not yours to submit to; an admin can transfer a name
  skillvet: tapir: ann/tapir is not yours to submit to; an admin can transfer a name
  [2]

The same content from another tenant is simply new, and costs them as much.

  $ by bob json '[.owner, .state, .family == .id]' submit zebra
  ["bob","in-review",true]

The log has it under an alias, so its revocation is public and its name is not.

  $ by rita plain revoke ann/zebra --reason 'The okapi leaks.'; by ann plain verify mine/zebra
  ID  ann/zebra@1.0.0  revoked
  mine/zebra: FAILED: ann/zebra@1.0.0 was revoked: the reason is private
  [1]
  $ by nobody plain log list | tail -2 | sed -E 's/private:[0-9a-f]+/private:ALIAS/'; by nobody plain log verify; by rita plain log verify
      3  DATE  publish  private:ALIAS by rita
      4  DATE  revoke   private:ALIAS by rita: the reason is private
  verified: 5 entries with the tree hash HASH, and 1 release
  verified: 5 entries with the tree hash HASH, and 2 releases
  $ for path in "$API/log?start=0&end=99" $API/releases / /revocations /api/v1/skills /metrics; do get bob "$path"; done |
  >   grep -ciE "zebra|okapi|${DIGEST#sha256:}"
  0
  [1]

A later version stays private without the flag, and a public name cannot turn private.

  $ skill zebra 'More stripes.'; by ann json .private submit zebra; skill draft Again.; by ann plain submit draft --private
  true
  skillvet: draft: ann/draft@1.0.0 is public, and in-review; give the private skill another name
  [2]

Nor can a private skill take an imported name, which others would then be refused. Why an owner was banned is theirs to know.

  $ preview() { ask bob $API/submissions/preview -d "$(json "{submit: $1, report: .}" scan tapir)"; }
  $ preview '{private: true, upstream_owner: "acme"}'
  {"error":"a private skill is submitted under your own name","kind":"refused"} 409
  $ by rita skillvet review ban ann --reason 'For the zebra.' --yes >/dev/null 2>&1; preview '{owner: "ann"}'; by ann plain submit tapir
  {"error":"ann is banned from this registry","kind":"refused"} 409
  skillvet: tapir: ann is banned from this registry: For the zebra.
  [2]
