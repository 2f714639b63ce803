  $ . "$TESTDIR/setup.sh"; export SKILLVET_USER=ann; port=$(free_port); hosts=$(free_port)
  $ masked() { sed -E "s/\b$port\b/PORT/g; s/\b$hosts\b/HOSTS/g; s/kill [0-9]+/kill PID/"; }
  $ skill site; echo page >site/index.html; grant site exec:{python3,curl}; cp -r site open; sed -i s/site/open/ open/SKILL.md; grant open exec:{python3,curl} "listen:$port"
  $ SERVE="python3 -m http.server $port --bind 127.0.0.1 >/dev/null 2>&1"

A run's loopback is its own, so a script can wait for its server before that has started.

  $ skillvet run site -- sh -c "curl -s localhost:$port; (sleep 0.2; exec $SERVE) & until curl -s localhost:$port; do sleep 0.05; done; kill \$!" 2>&1 | masked
  skillvet: denied listen:PORT; only the run itself can reach that server
  page

The host's servers are reached only at a port that was approved, and a new approval cannot name them all.

  $ mkdir www; echo host >www/index.html; start www python3 -m http.server "$hosts" --bind 127.0.0.1 -d www; await listening "$hosts"
  $ skillvet run site -- curl -s "localhost:$hosts" 2>&1 | masked
  skillvet: denied network:localhost:HOSTS
  $ grant local exec:curl "network:localhost:$hosts"; skillvet run local -- curl -s "localhost:$hosts"
  host
  $ skill all; plain review approve "$(json .id submit all)" --allow network:localhost
  skillvet: submission ID: network:localhost would open every port of the user's machine; name one, as in network:localhost:8080
  [2]

A client may try localhost's IPv6 address first, although the server has only the other.

  $ skillvet run local -- curl -s "[::1]:$hosts"
  host

Without `listen` the host cannot reach a run's server. With it, it can on loopback alone, also after the command has ended.

  $ start closed skillvet run site -- sh -c "$SERVE"; await grep -q listen closed.log; listening "$port"; echo $?; stop "$closed"; masked <closed.log
  1
  skillvet: denied listen:PORT; only the run itself can reach that server
  $ skillvet run open -- sh -c "$SERVE & echo started" 2>told; masked <told; curl -s "127.0.0.1:$port"; ss -Hltn "sport = $port" | awk '{print $4}' | masked
  started
  skillvet: its server goes on at http://127.0.0.1:PORT, out of other runs' sight; `kill PID` ends it
  page
  127.0.0.1:PORT
  $ pid=$(grep -oP 'kill \K[0-9]+' told); started+=("$pid"); stop "$pid"; listening "$port"
  [1]

Another port stays closed, and one that the host has taken is named.

  $ other=$(free_port); start second skillvet run open -- python3 -m http.server "$other"; await grep -q listen second.log; listening "$other"; echo $?; stop "$second"
  1
  $ grant any exec:python3 'listen:*'; start third skillvet run any -- python3 -m http.server "$hosts"; await grep -q reached third.log; stop "$third"; grep skillvet third.log | masked; curl -s "localhost:$hosts"
  skillvet: its server cannot be reached at port HOSTS: Address already in use
  host
