  $ . "$TESTDIR/setup.sh"; API=/api/skillvet/v1
  $ add_user ann; add_user rita --role reviewer; add_user adam --role admin; serve --private; skill tool; release ann tool
  $ status() { get "$@" -o /dev/null -w '%{http_code}\n'; }

Without a login, only these routes answer. The workers' have proofs of their own.

  $ get ann /openapi.json | jq -r '.paths | to_entries[] | .key as $path | .value | keys[] | "\(ascii_upcase) \($path)"' | while read -r method path; do
  >   [ "$(status nobody "$(sed 's/{owner}/ann/; s/{slug}/tool/; s/{[a-z]*}/x/g' <<<"$path")" -X "$method")" = 401 ] || echo "$method ${path#$API}"; done
  POST /jobs/{id}/claim
  GET /.well-known/clawhub.json
  GET /sign-in
  POST /sign-out
  GET /style.css
  GET /healthz
  $ echo svt_wrong >wrong.token; status wrong '/api/v1/download?slug=tool'; status ann '/api/v1/download?slug=tool'; status nobody '/api/v1/download?slug=tool'; by nobody plain install tool
  401
  200
  401
  skillvet: this registry is private; `skillvet login URL` asks for your token
  [2]

`login` remembers the registry and the token, however it was pasted, and shows them to nobody else.

  $ bob() { HOME=$PWD/homes/bob "$@"; }; echo svt_wrong | bob plain login "$URL"; bob plain login "$URL" </dev/null; bob plain login "$PWD"
  skillvet: this registry does not know that token; its admin can give you a new one
  skillvet: this registry is private; `skillvet login URL` asks for your token
  skillvet: login takes a server's URL, such as https://skills.example (see `skillvet login --help`)
  [2]
  $ printf '\xef\xbb\xbfSKILLVET_TOKEN=%s\r\n' "$(cat ann.token)" | bob plain login "$URL/"; stat -c %a homes/bob/.config/skillvet/logins.json
  URL is now your registry, as ann. Its root key is KEY.
  600
  $ bob plain install tool | head -1; bob plain verify skills/tool
  Installed ann/tool@1.0.0 in skills/tool
  skills/tool: verified as ann/tool@1.0.0, approved by rita

An install finds its own registry, with that token, even when another is the usual one.

  $ echo More. >>tool/SKILL.md; release ann tool; SKILLVET_REGISTRY=$PWD/elsewhere bob plain list; SKILLVET_REGISTRY=$PWD/elsewhere bob plain update
  ann/tool@1.0.0                          verified, update to 1.0.1
  ann/tool@1.0.0: updated to 1.0.1
  $ bob plain logout; bob plain update; bob plain logout
  Forgot your login at URL. The token itself stays good.
  skillvet: skills/tool: its registry is out of reach, or needs `skillvet login`
  skillvet: you are not logged in anywhere
  [2]

A token can expire. Its user cannot put that off, and an admin can.

  $ by adam plain user set ann --for 30d; by ann json .token user rotate >new && mv new ann.token; by adam json 'select(.name == "ann") | .expires != null' user list
  ann                 author    default, until DATE
  true
  $ by ann plain user rotate --for none
  skillvet: that needs the role admin, and ann's is author
  [2]
  $ by adam skillvet user set ann --for 0s >/dev/null; by ann plain search tool; status ann '/api/v1/download?slug=tool'; by adam plain user rotate ann
  skillvet: that token expired at DATE; the registry's admin can give you a new one
  401
  skillvet: the token of ann has expired; --for says how long the new one lasts (see `skillvet user rotate --help`)
  [2]
  $ by adam json .token user rotate ann --for none >ann.token; by ann json .name search tool
  tool

A browser trades the token for a cookie, and comes back to the page that it wanted. The cookie only reads, and ends with the token.

  $ get nobody '/ann/skills/tool?version=1.0.0' | grep -o '<h1>.*</h1>\|name=next value="[^"]*"'
  <h1>Sign in</h1>
  name=next value="/ann/skills/tool?version=1.0.0"
  $ sign_in() { get nobody /sign-in -c jar -F "token=$(cat "$1.token")" -F "next=$2" -i "${@:3}" | grep -iE '^(HTTP|location|set-cookie)' | tr -d '\r' | sort | sed -E "s|$URL|URL|; s/=[0-9a-f]{64}/=X/"; }
  $ sign_in wrong /; sign_in ann / -H 'Sec-Fetch-Site: cross-site'; sign_in ann https://evil.example | grep Location; sign_in ann '/ann/skills/tool?version=1.0.0'
  HTTP/1.1 401 Unauthorized
  HTTP/1.1 403 Forbidden
  Location: URL/
  HTTP/1.1 303 See Other
  Location: URL/ann/skills/tool?version=1.0.0
  Set-Cookie: skillvet_session=X; Path=/; Max-Age=43200; HttpOnly; SameSite=Lax
  $ get nobody /ann/skills/tool -b jar | grep -o 'Sign out ann\|skillvet login'; status nobody '/api/v1/download?slug=tool' -b jar; status nobody $API/me/token -b jar -X POST
  Sign out ann
  skillvet login
  200
  401
  $ cp jar kept; status nobody /sign-out -b jar -X POST; status nobody / -b kept
  303
  401
  $ sign_in ann / >/dev/null; by ann json .token user rotate >new && mv new ann.token; status nobody / -b jar
  401

A single-sign-on proxy's header is a login for reading, if it comes from that proxy. A user's name there is that user.

  $ skill hush; release ann hush --private; status nobody / -H 'X-User: ann'; stop "$server"; plain serve --identity-header X-User
  401
  skillvet: --identity-header needs --proxied, and a proxy that always sets or removes that header (see `skillvet serve --help`)
  [2]
  $ serve --private --proxied --identity-header X-User; for name in '' sam@corp.example Ann; do for slug in tool hush; do status nobody /ann/skills/$slug -H "X-User: $name"; done | xargs; done
  401 401
  200 404
  200 200
  $ status nobody $API/users -H 'X-User: adam' -X POST
  401
  $ stop "$server"; serve --private --proxied --identity-header X-User --proxy-address 192.0.2.1; status nobody / -H 'X-User: ann' -H 'X-Forwarded-For: 192.0.2.1'
  401
