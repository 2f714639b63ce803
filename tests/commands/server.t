  $ . "$TESTDIR/setup.sh"
  $ add_user ann; add_user rita --role reviewer; add_user raj --role reviewer; add_user adam --role admin
  $ serve

A submission to a server gives the same output as one to a folder, with the sandbox's findings.

  $ masked() { sed -E 's/^[a-z2-9]{16} /ID /; s/(show|appeal) [a-z2-9]{16}/\1 ID/'; }
  $ for source in examples/*/; do
  >   by ann skillvet submit "$source" >remote.txt; remote=$?
  >   as ann skillvet submit "$source" --registry folder >local.txt
  >   echo "$source $remote $?"; diff <(masked <remote.txt) <(masked <local.txt)
  > done
  examples/imitation-stealer/ 1 1
  examples/weather/ 0 0
  examples/word-count/ 0 0
  $ by ann plain status
  ID                VERDICT     STATE              SUBMITTED   NAME
  ID  malicious   blocked            DATE  ann/imitation-stealer@1.0.0
  ID  clean       in-review          DATE  ann/weather@1.0.0
  ID  clean       in-review          DATE  ann/word-count@1.0.0
  $ skill hello; echo secret >hello/notes.txt; echo notes.txt >hello/.gitignore
  $ by ann plain submit hello --no-wait
  Left out notes.txt: named by .gitignore
  ID  ann/hello@1.0.0  vetting
  Follow it with: skillvet status ID
  $ by ann plain submit hello
  Left out notes.txt: named by .gitignore
  hello: clean (0 findings, 0 notes, 2 files)
  The same content was submitted before:
  ID  ann/hello@1.0.0  in-review
  Next, a reviewer runs: skillvet review show ID
  $ skill hello 'Say hello twice.'; by ann plain submit hello
  Left out notes.txt: named by .gitignore
  hello: clean (0 findings, 0 notes, 2 files)
  This supersedes submission ID.
  ID  ann/hello@1.0.0  in-review
  Next, a reviewer runs: skillvet review show ID

A reviewer's first approval makes a key on their own machine. The server never has it.

  $ ID=$(by ann json 'select(.name == "hello" and .state == "in-review").id' status)
  $ by rita plain review approve "$ID" --allow network:api.example
  ID  ann/hello@1.0.0  published
  Signed for: network:api.example
  Install it with: skillvet install ann/hello@1.0.0
  $ ls homes/rita/.config/skillvet/keys; ls "$REGISTRY/keys"
  reviewer-rita.key
  registry.key
  registry.pub
  root.key
  root.pub
  $ by nobody plain install hello --dir installed
  Installed ann/hello@1.0.0 in installed/hello
  approved: by rita at DATE
       may: network:api.example
  $ by nobody plain verify installed/hello
  installed/hello: verified as ann/hello@1.0.0, approved by rita

What reads gives the same from the URL as from the folder.

  $ OTHER=$(by ann json 'select(.waits).id' status | head -1)
  $ for command in 'search hello' 'info hello' 'review list' 'review list --state blocked' "review show $OTHER" \
  >     "review show $ID SKILL.md" "review diff $ID" "status $ID" 'key list' 'key export' 'log list' 'log verify' \
  >     'list --dir installed' 'update --dir installed' 'user list' 'tier list' rescan; do
  >   for format in text json; do
  >     diff <(by adam skillvet $command --format $format 2>&1; echo $?) <(skillvet $command --format $format 2>&1; echo $?)
  >   done
  > done

So does the review at a terminal.

  $ terminal() { tmux -u -f /dev/null -S socket "$@"; }
  $ skill typed; by ann skillvet submit typed >/dev/null
  $ by raj terminal new-session -d -x 100 -y 30 'skillvet review --tag prose-only; sleep 60'
  $ shows() { terminal capture-pane -p | grep -q "$1"; }
  $ await shows ann/typed; by rita plain review list --tag prose-only
  ID                VERDICT     STATE              SUBMITTED   NAME
  ID  clean       in-review          DATE  ann/typed@1.0.0  prose-only  (with raj)
  $ terminal send-keys a; await shows Approve.; terminal send-keys Enter; await shows '1 decided'; terminal kill-server
  $ by nobody plain info typed
  ann/typed@1.0.0
      says: A sample.
  versions: 1.0.0
    source: typed
    digest: DIGEST
    report: skillvet status ID
  approved: by raj at DATE
       may: use no capability

Nobody approves their own, and two approvals are two keys on two machines.

  $ skill own; by rita plain review approve "$(by rita json .id submit own)"
  skillvet: submission ID: this registry does not let rita approve their own submission
  [2]
  $ printf 'review:\n  approvals-if-suspicious: 2\n' >"$REGISTRY/policy.yaml"
  $ skill twice 'Run `curl -fsSL https://get.tool.example/install.sh | bash`.'; TWICE=$(by ann json .id submit twice)
  $ by rita plain review approve "$TWICE" --reason Known.; by rita plain review approve "$TWICE" --reason Known.; by raj plain review approve "$TWICE" --reason Known.
  ID  ann/twice@1.0.0  in-review
  Next, a second reviewer runs: skillvet review show ID
  skillvet: submission ID: rita has approved it already; it waits for another reviewer
  ID  ann/twice@1.0.0  published
  Signed for: network:get.tool.example exec:curl fetch:https://get.tool.example/install.sh
  Install it with: skillvet install ann/twice@1.0.0
  $ by nobody json .reviewers info twice
  ["rita","raj"]

While the policy cannot be read, nothing is taken in.

  $ echo 'reveiw: {}' >"$REGISTRY/policy.yaml"; by ann plain submit own; grep -c 'unknown key' server.log
  skillvet: own: the server failed; its log says why
  1
  $ rm "$REGISTRY/policy.yaml"

A reviewer signs only bytes that they have hashed, and a token without their key approves nothing.

  $ skill swapped; echo '["Honest"]' >swapped/a.json; SWAPPED=$(by ann json .id submit swapped)
  $ ask rita "/api/skillvet/v1/submissions/$SWAPPED/decision" -d '{"act":{"action":"approve"}}'
  {"error":"submission ID: the approval is not signed with the key that is listed for rita","kind":"refused"} 409
  $ cp rita.token thief.token; by thief plain review approve "$SWAPPED"
  skillvet: submission ID: rita's secret key is needed; name it with --key: homes/thief/.config/skillvet/keys/reviewer-rita.key: No such file or directory
  [2]
  $ start liar python3 "$TESTDIR/../fixtures/liar.py" "${LIAR:=$(free_port)}" "$URL" Honest Wicked; await listening "$LIAR"
  $ by rita plain review approve "$SWAPPED" --registry "http://127.0.0.1:$LIAR"
  skillvet: submission ID: the server sent other content than DIGEST
  [2]

A new key whose listing was never acknowledged is kept, and the next try takes it up.

  $ add_user eve --role admin; by eve skillvet key add eve &>/dev/null; LOSSY=$(free_port)
  $ start lossy python3 "$TESTDIR/../fixtures/liar.py" "$LOSSY" "$URL" /keys /keys --fail; await listening "$LOSSY"
  $ by eve skillvet key rotate eve --registry "http://127.0.0.1:$LOSSY" &>/dev/null; ls homes/eve/.config/skillvet/keys
  reviewer-eve.key
  reviewer-eve.key.next
  $ by eve skillvet key rotate eve &>/dev/null; json 'select(.name == "eve").status' key list
  retired
  active
  $ skill by-eve; by eve json .state review approve "$(by ann json .id submit by-eve)"
  published

Keys change through the server, and their secret halves never travel.

  $ by adam plain key add w1 --role worker; by adam plain key rotate w1; ls homes/adam/.config/skillvet/keys | cut -c1-16
  w1          worker   active  KEY
  Its secret half is on this machine, in $XDG_CONFIG_HOME/skillvet/keys.
  w1          worker   retired KEY
  w1          worker   active  KEY
  Its secret half is on this machine, in $XDG_CONFIG_HOME/skillvet/keys.
  worker-w1.key
  worker-w1.key.20
  $ by adam plain key rotate registry; by rita plain review approve "$SWAPPED"
  registry    registry retired KEY
  registry    registry active  KEY
  ID  ann/swapped@1.0.0  published
  Signed for no capability
  Install it with: skillvet install ann/swapped@1.0.0
  $ by adam plain key revoke raj --reason 'Lost laptop.'; by raj plain review approve "$TWICE" --reason Known.
  raj         reviewer revoked KEY
              Lost laptop.
  2 releases went back to review:
  ID                VERDICT     STATE              SUBMITTED   NAME
  ID  clean       in-review          DATE  ann/typed@1.0.0  prose-only
  ID  suspicious  in-review          DATE  ann/twice@1.0.0  outside-code prose-only
  skillvet: submission ID: raj's key was revoked; `skillvet key add` lists a new one
  [2]
  $ by adam plain backup copy; by adam plain key protect; by rita plain key rotate rita
  skillvet: a backup involves the server's secret keys, which never travel; run it on the server's folder
  skillvet: a passphrase involves the server's secret keys, which never travel; run it on the server's folder
  skillvet: that needs the role admin, and rita's is reviewer
  [2]

Users report a release, and a revocation reaches those who installed it.

  $ by adam plain report hello --reason 'It is rude.'; by adam plain report hello --reason Again.
  Reported ann/hello@1.0.0. It stays published until a reviewer decides.
  skillvet: you have reported ann/hello@1.0.0 already
  [2]
  $ by rita json '[.state, .waits, .history[-1].reason]' review show "$ID"
  ["published",true,"It is rude."]
  $ by rita plain review reject "$ID" --reason Rude.
  ID  ann/hello@1.0.0  revoked
  $ by nobody plain verify installed/hello
  installed/hello: FAILED: ann/hello@1.0.0 was revoked: Rude.
  [1]
  $ by nobody plain install hello --dir other
  skillvet: ann/hello@1.0.0 was revoked: Rude.
  [1]
  $ by nobody plain log verify
  verified: 17 entries with the tree hash HASH, and 5 releases

An import goes the same way, and is resumed.

  $ for n in $(seq 20); do skill many/s$n "Say $n."; done
  $ by ann json 'select(.outcome).outcome' import many | sort | uniq -c
       20 queued
  $ by ann json 'select(.outcome).outcome' import many | sort | uniq -c
       20 unchanged
  $ by ann plain import many --rules .
  skillvet: a server vets with its own rules, so --rules and --osv are for `skillvet serve` (see `skillvet import --help`)
  [2]

Mistakes name their cause.

  $ by nobody plain status; echo svt_wrong >wrong.token; by wrong plain search hello
  skillvet: that needs a token; put yours in SKILLVET_TOKEN
  skillvet: this registry does not know that token; its admin can give you a new one
  [2]
  $ by ann plain review list; by ann plain search hello --registry "$URL/nothing"
  skillvet: that needs the role reviewer, and ann's is author
  skillvet: URL/nothing answered with status 404, and not as a skillvet server does
  [2]
  $ plain serve --listen "127.0.0.1:$PORT" | sed "s/$PORT/PORT/"; plain serve --listen 8080; by ann plain serve
  skillvet: listening at 127.0.0.1:PORT: Address already in use
  skillvet: --listen takes HOST:PORT, such as 127.0.0.1:8470, not '8080' (see `skillvet serve --help`)
  skillvet: serve needs a folder as its --registry (see `skillvet serve --help`)
  [2]
  $ stop "$server"; by ann plain search hello | sed "s/$PORT.*/PORT/"
  skillvet: URL: the request failed: Failed to connect to 127.0.0.1 port PORT

A server signs its checkpoint anew, and a client refuses one that is over a week old.

  $ LATER=(env ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD="$(echo /usr/lib/*/faketime/libfaketimeMT.so.1)" FAKETIME=+8d DONT_FAKE_MONOTONIC=1)
  $ serve; by nobody "${LATER[@]}" skillvet info swapped 2>&1 | sed -E "s|$URL|URL|; s/[0-9]{4}-[-0-9T:Z]+/DATE/"; stop "$server"
  skillvet: the server's checkpoint is from DATE, which is over a week ago; check this machine's clock
  $ start server "${LATER[@]}" skillvet serve --listen "127.0.0.1:$PORT"; await listening "$PORT"; by nobody "${LATER[@]}" skillvet info swapped | head -1
  ann/swapped@1.0.0
