  $ . "$TESTDIR/setup.sh"
  $ shared=$(mktemp -d /tmp/skillvet-test.XXXXXX); cp "$(command -v skillvet)" "$shared"; cd "$shared"; mark=held$$
  $ script() { skill "limits/$1"; cat >"limits/$1/run.${2:-sh}"; }

Each script goes past one limit, or reaches for something of the host's.

  $ script forks <<<"for i in {1..300}; do (exec -a $mark sleep 900) & done; wait"
  $ script memory py <<<'import signal; held = b"x" * (600 << 20); signal.pause()'
  $ script one-allocation py <<<'held = b"x" * (3 << 30)'
  $ script disk <<<'head -c 300M /dev/zero >/tmp/big'
  $ script files py <<<'import os; [os.mkdir(f"/dev/shm/{i}") for i in range(30000)]'
  $ script output <<<'yes'
  $ script requests <<<'curl -s "http://a.test/?[1-400]" | wc -c'
  $ script traffic <<<'head -c 40M /dev/zero >/dev/tcp/a.test/9'
  $ script unpacking py <<<'import gzip, socket; data = gzip.compress(bytes(30 << 20)) * 40; peer = socket.create_connection(("a.test", 9)); peer.sendall(data); peer.recv(999)'
  $ script daemon <<<"setsid bash -c 'exec -a $mark sleep 900' &"
  $ echo host >secret; skill host; cat >host/run.py <<E
  > import ctypes, os
  > def attempt(name, action):
  >     try:
  >         action()
  >         print("reached", name)
  >     except (OSError, KeyError):
  >         print("no", name)
  > def keyring():
  >     if ctypes.CDLL(None).syscall({"x86_64": 250, "aarch64": 219}[os.uname().machine], 0, -3, 0) < 0:
  >         raise OSError
  > attempt("file", lambda: open("$shared/secret"))
  > attempt("descriptor", lambda: os.fstat(7))
  > attempt("variable", lambda: vars(os)["environ"]["HOST_" + "MARK"])
  > attempt("keyring", keyring)
  > attempt("terminal", lambda: open("/dev/tty"))
  > attempt("system", lambda: open("/usr/bin/new", "w"))
  > attempt("stand-ins", lambda: open("/opt/stand-ins/program", "w"))
  > E
  $ skill waiter; echo "mkfifo p; setsid bash -c 'exec -a $mark cat p' & exec -a $mark cat p" >waiter/run.sh
  $ mkdir scratch; chmod -R a+rwX .
  $ running() { test "$(pgrep -cf "^$mark ")" -ge $1 && { [ $1 -gt 0 ] || ! pgrep -f "^$mark " >/dev/null; }; }

The same checks run as this user and, when that is root, as an ordinary one.

  $ check() {
  >     local mounts=$(wc -l </proc/mounts) skillvet="env HOME=$shared TMPDIR=$shared/scratch HOST_MARK=1 $* ./skillvet"
  >     $skillvet test limits --format json 2>/dev/null |
  >         jq -r '.name + ": " + ([.findings[] | select(.rule | test("limit|daemon")) | .message | sub("running: .*"; "running")] | join(", "))'
  >     script=$(type -P script); $script -qec "$skillvet test host --format json 7<secret >result" /dev/null </dev/null
  >     jq -r '.coverage.runs[0].output | split("\n") | join(", ")' result; rm result
  >     $skillvet test waiter >/dev/null & pid=$!
  >     await running 2; echo "as the host's root: $(ps -o uid= -p "$(pgrep -d, -f "^$mark ")" | grep -cw 0)"
  >     { kill -9 $pid; wait $pid; } 2>/dev/null; await running 0
  >     echo "left behind: $(ls -A scratch | wc -l) files, $(($(wc -l </proc/mounts) - mounts)) mounts"
  > }
  $ check | tee "$CRAMTMP/first"
  daemon: The script left a process running
  disk: The script reached a resource limit: disk
  files: The script reached a resource limit: files
  forks: The script reached a resource limit: processes
  memory: The script reached a resource limit: memory
  one-allocation: The script reached a resource limit: memory
  output: The script reached a resource limit: output
  requests: The script reached a resource limit: requests
  traffic: The script reached a resource limit: traffic
  unpacking: The script reached a resource limit: data to search for secrets
  no file, no descriptor, no variable, no keyring, no terminal, no system, no stand-ins, 
  as the host's root: 0
  left behind: 0 files, 0 mounts
  $ [ $(id -u) != 0 ] || check setpriv --reuid 4321 --regid 4321 --clear-groups | diff "$CRAMTMP/first" -
  $ cd /; rm -rf "$shared"
