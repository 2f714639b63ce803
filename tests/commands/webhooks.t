  $ . "$TESTDIR/setup.sh"; export SKILLVET_USER=ann; port=$(free_port); target=http://127.0.0.1:$port/T01/secret-path
  $ start receiver python3 "$TESTDIR/../fixtures/receiver.py" "$port"; await listening "$port"; touch events.log
  $ has() { [ "$(wc -l <"${2:-events.log}")" -ge "$1" ]; }; events() { await has "$1"; jq -r '"\(.type) \(.signed) \(.text)"' events.log | sed -E "s/\b($(ids))\b/ID/"; : >events.log; }

A folder's own commands send its events, signed. The list shows neither the secret nor the rest of the URL.

  $ json .secret webhook add chat "$target" >secret; plain webhook list | sed "s/$port/PORT/"
  chat  http://127.0.0.1:PORT  submission decision report revocation
  $ skill one; publish one; as bob skillvet report one --reason '<!channel> `@here` <https://evil.example|click>' >/dev/null; skillvet revoke one --reason Bad. >/dev/null; events 4
  submission true `ann` submitted ann/one@1.0.0 (clean, ID)
  decision true `ann` approved ann/one@1.0.0 (clean, ID)
  report true `bob` reported ann/one@1.0.0 (clean, ID): `&lt;!channel&gt; '(at)here' &lt;https[:]//evil.example|click&gt;`
  revocation true `ann` revoked ann/one@1.0.0 (clean, ID): `Bad.`
  $ plain webhook add chat "$target"; plain webhook add other file:///etc/passwd; plain webhook add other "$target" --event decisions; plain webhook remove absent
  skillvet: there is a webhook 'chat' already; `skillvet webhook remove` makes room
  skillvet: a webhook's target is an http or https URL (see `skillvet webhook add --help`)
  skillvet: there is no event 'decisions'; the events are: submission decision report revocation (see `skillvet webhook add --help`)
  skillvet: there is no webhook 'absent'; `skillvet webhook list` shows them
  [2]

Only an admin sets a server's targets. A submission is announced once it has a verdict, and a private one without its name.

  $ add_user bob; add_user rita --role reviewer; add_user adam --role admin; serve
  $ by rita plain webhook add mine "$target"; by rita plain webhook list
  skillvet: that needs the role admin, and rita's is reviewer
  skillvet: that needs the role admin, and rita's is reviewer
  [2]
  $ skill two; by rita skillvet review reject "$(by bob json .id submit two)" --reason 'Too thin.' >/dev/null; skill hush; by bob skillvet submit hush --private >/dev/null; events 3
  submission true `bob` submitted bob/two@1.0.0 (clean, ID)
  decision true `rita` rejected bob/two@1.0.0 (clean, ID): `Too thin.`
  submission true `bob` submitted a private skill (clean, ID)

An event that is refused is sent again under the same id, also after the server was killed.

  $ touch refuse refused.log; skill three; by bob skillvet submit three >/dev/null; await has 1 refused.log
  $ failed() { by adam json .failure webhook list | grep -q 503; }; await failed; by adam json '[.waiting, .failure]' webhook list; stop "$server" KILL; rm refuse; serve; await has 1
  [1,"it answered with status 503"]
  $ cat refused.log events.log | jq -r '."webhook-id"' | sort -u | wc -l; events 1
  1
  submission true `bob` submitted bob/three@1.0.0 (clean, ID)

A webhook can be for some events only.

  $ by adam plain webhook remove chat; by adam json .secret webhook add alarms "$target" --event revocation >secret
  Removed the webhook chat
  $ skill four; release bob four; by rita skillvet revoke four --reason Bad. >/dev/null; events 1
  revocation true `rita` revoked bob/four@1.0.0 (clean, ID): `Bad.`
