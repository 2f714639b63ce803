  $ . "$TESTDIR/setup.sh"
  $ openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -keyout tls.key -out tls.pem \
  >   -addext subjectAltName=DNS:api.example,DNS:other.example,DNS:a.cdn.example 2>/dev/null
  $ online() { python3 "$TESTDIR/../fixtures/small_internet.py" "$@"; }
  $ reach() { online skillvet run "$1" -- sh -c 'for url; do curl -s "$url" || echo "no $url"; done' - "${@:2}"; }
  $ grant client network:api.example 'network:*.cdn.example:443' network:inner.example network:loop.example exec:{curl,python3,node}

curl, Python and Node reach an approved host, with real TLS and no proxy settings.

  $ reach client https://api.example http://api.example:8080 https://a.cdn.example
  hello from api.example
  hello from api.example:8080
  hello from a.cdn.example
  $ online skillvet run client -- python3 -c 'import urllib.request as u; print(u.urlopen("https://api.example").read())'
  b'hello from api.example\n'
  $ online skillvet run client -- node -e 'fetch("https://api.example").then(r => r.text()).then(console.log)'
  hello from api.example
  
  $ online skillvet run client -- sh -c 'curl -s https://api.example/20 | wc -c'
  20971520

Other names and ports, bare addresses, and approved names that lead to a private address get nothing.

  $ reach client https://other.example http://a.cdn.example:8080 http://{203.0.113.7,inner.example,loop.example,localhost:8080}; cat asked.log
  skillvet: denied network:other.example
  no https://other.example
  skillvet: denied network:a.cdn.example:8080
  no http://a.cdn.example:8080
  skillvet: denied network:203.0.113.7
  no http://203.0.113.7
  skillvet: denied network:10.0.0.7; inner.example leads to that private address
  no http://inner.example
  skillvet: denied network:127.0.0.1:80; loop.example leads to that private address
  no http://loop.example
  no http://localhost:8080
  skillvet: denied network:localhost:8080

Nor does another site behind an approved one's address, or UDP. No name that it looks up leaves the machine.

  $ online skillvet run client -- curl -s --connect-to ::api.example: https://other.example; cat asked.log
  skillvet: denied network:other.example; it was asked for through api.example
  $ online skillvet run client -- python3 -c 'import socket as s; print(s.gethostbyname("leak.other.example")); s.socket(type=s.SOCK_DGRAM).sendto(b"x", ("api.example", 443))' 2>denied; cat denied
  198.18.0.1
  skillvet: denied network:api.example; UDP is never carried

A star is any public host. A private address must be named, by the approval or in a variable that it names.

  $ grant anywhere 'network:*' exec:curl; reach anywhere https://other.example http://{203.0.113.7,10.0.0.7,inner.example,127.0.0.1,'[::ffff:10.0.0.7]'}
  hello from other.example
  hello from 203.0.113.7
  skillvet: denied network:10.0.0.7
  no http://10.0.0.7
  skillvet: denied network:10.0.0.7; inner.example leads to that private address
  no http://inner.example
  no http://127.0.0.1
  no http://[::ffff:10.0.0.7]
  skillvet: denied network:localhost:80
  $ grant named network:inner.example network:10.0.0.7:80 network:localhost:8080 'network:$SERVICE' exec:curl
  $ SERVICE=https://user:pw@other.example/v1 reach named http://{inner.example,inner.example:8080,localhost:8080,other.example}
  hello from inner.example
  skillvet: denied network:10.0.0.7:8080; inner.example leads to that private address
  no http://inner.example:8080
  hello from localhost:8080
  hello from other.example

A skill that loops on a paid API is stopped at its cap, even on one connection that it keeps open.

  $ LOOP='import http.client as h, itertools
  > c = h.HTTPSConnection("api.example")
  > for n in itertools.count(): c.request("GET", "/paid"); c.getresponse().read()'
  $ grant looper network:api.example exec:{python3,curl}; plain usage cap looper --requests 25 | sed 's|^[^/]*/||'
  looper: 25 requests a day
  $ online skillvet run looper -- python3 -c "import sys; sys.stderr = None; $LOOP" 2>&1 | sed -E 's| [^ ]*/looper| looper|g'; wc -l <asked.log
  skillvet: stopped: looper has reached its cap of 25 requests a day, which resets at midnight UTC; `skillvet usage cap looper --requests` changes it
  25
  $ json 'select(.skill | endswith("looper")) | [.runs, .requests, .bytes > 0, .caps.requests]' usage
  [1,25,true,25]

Runs side by side share the cap, and bytes have one too.

  $ skillvet usage cap looper --requests 65 >/dev/null
  $ online sh -c 'for n in 1 2 3 4; do skillvet run looper -- python3 -c "$0" 2>/dev/null & done; wait' "$LOOP"; wc -l <asked.log
  40
  $ skillvet usage cap looper --requests none --bytes 5MB >/dev/null
  $ online skillvet run looper -- curl -s -o /dev/null https://api.example/50 2>&1 | cut -d' ' -f2,4-12; json 'select(.skill | endswith("looper")).bytes <= 5242880' usage
  stopped: has reached its cap of 5 MB of traffic
  true
