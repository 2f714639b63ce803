  $ . "$TESTDIR/setup.sh"; export SKILLVET_USER=ann SKILLVET_PASSPHRASE=words
  $ certify() { openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -keyout tls.key -out tls.pem -addext "subjectAltName=$1" 2>/dev/null; }
  $ certify DNS:api.example,DNS:other.example
  $ online() { : >keys.log; python3 "$TESTDIR/../fixtures/small_internet.py" skillvet run client -- "$@" >said 2>&1; sed -E 's/skillvet-[0-9a-f]{40}/PLACEHOLDER/g' said keys.log; }
  $ grant client network:{api,other}.example env:API_KEY exec:{curl,python3,node}
  $ echo real-value-1234 | plain secret set API_KEY --skill client --host api.example; plain secret list
  Stored API_KEY for ann/client
  API_KEY                     ann/client                      DATE  only sent to api.example

The script has a placeholder, and the host that the secret is bound to gets the value, from curl, Python and Node.

  $ online sh -c 'echo $API_KEY; curl -s -H "Authorization: Bearer $API_KEY" https://api.example'
  PLACEHOLDER
  hello from api.example
  api.example Bearer real-value-1234
  $ online python3 -c 'import os, urllib.request as u; print(u.urlopen(u.Request("https://api.example", headers={"Authorization": os.environ["API_KEY"]})).read())'
  b'hello from api.example\n'
  api.example real-value-1234
  $ online node -e 'fetch("https://api.example", {headers: {Authorization: process.env.API_KEY}}).then(r => r.text()).then(t => console.log(t.trim()))'
  hello from api.example
  api.example real-value-1234
  $ online sh -c 'curl -s -u "ann:$API_KEY" https://api.example' | tail -1 | cut -d' ' -f3 | base64 -d; echo
  ann:real-value-1234

Another host gets the placeholder, and so does that host without TLS. A Host header cannot send the value to another site.

  $ online sh -c 'for url in https://other.example http://api.example; do curl -s -H "Authorization: $API_KEY" $url; done'
  hello from other.example
  hello from api.example
  other.example PLACEHOLDER
  api.example PLACEHOLDER
  $ online sh -c 'curl -s -H "Authorization: $API_KEY" -H "Host: other.example" https://api.example'
  hello from api.example
  api.example real-value-1234

A reply that repeats the value does not show it, nor does one that repeats a login.

  $ online sh -c 'curl -si -H "Authorization: $API_KEY" https://api.example/echo | grep -i echo | tr -d "\r"'
  Echo: <secret>
  echo <secret>
  api.example real-value-1234
  $ online sh -c 'curl -s -u "ann:$API_KEY" https://api.example/echo' | head -1
  echo Basic <secret>==

It is never put into a URL, and is sent only to a server whose certificate is for that host.

  $ online sh -c 'curl -s "https://api.example/?key=$API_KEY"'; grep -c real asked.log
  skillvet: could not reach api.example: the key is in the URL, and one that is set with --host works only in a header
  0
  [1]
  $ certify DNS:other.example; online sh -c 'curl -s -H "Authorization: $API_KEY" https://api.example'
  skillvet: could not reach api.example: hostname mismatch

An unlocked vault needs no passphrase, until it is locked again.

  $ grant keyed env:PLAIN; echo plain-value | skillvet secret set PLAIN --skill keyed >/dev/null; unset SKILLVET_PASSPHRASE
  $ plain run keyed -- sh -c 'echo $PLAIN' </dev/null
  skillvet: the vault needs a passphrase; run `skillvet secret unlock` first, use a terminal, or set SKILLVET_PASSPHRASE, or pass --key-file
  [125]
  $ SKILLVET_PASSPHRASE=words plain secret unlock --for 5m; plain run keyed -- sh -c 'echo $PLAIN' </dev/null
  The vault is open until DATE, or `skillvet secret lock`.
  plain-value
  $ plain secret lock; plain run keyed -- true </dev/null
  The vault is locked.
  skillvet: the vault needs a passphrase; run `skillvet secret unlock` first, use a terminal, or set SKILLVET_PASSPHRASE, or pass --key-file
  [125]
