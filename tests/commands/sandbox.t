  $ . "$TESTDIR/setup.sh"
  $ binary=$(command -v skillvet)

With no sandbox the verdict is an error, the submission can never be approved, and doctor says what to change.

  $ PATH=/none "$binary" submit examples/weather --format json >result
  skillvet: examples/weather: no sandbox could start: bubblewrap (bwrap) is not on PATH; `skillvet doctor` says what to change
  [2]
  $ jq -c '[.verdict, .state]' result; skillvet review approve $(jq -r .id result) --reason please
  ["error","failed"]
  skillvet: submission *: its state is failed, so it cannot be approved (glob)
  [2]
  $ PATH=/none "$binary" doctor | grep -A1 ^failed
  failed   sandbox      no sandbox could start: bubblewrap (bwrap) is not on PATH
                   fix: Install bubblewrap 0.8 or newer; on Debian: apt-get install bubblewrap

The same where user namespaces are refused. A scan does not need them.

  $ refusing() { unshare -Ur sh -c 'echo 0 >/proc/sys/user/max_user_namespaces; exec "$@"' - "$@"; }
  $ refusing skillvet doctor --format json | jq -r 'select(.status == "failed") | .fix'
  User namespaces are turned off. As root: sysctl -w user.max_user_namespaces=16384
  $ skill prose; refusing skillvet test prose >/dev/null
  skillvet: prose: no sandbox could start: creating user namespaces: *; `skillvet doctor` says what to change (glob)
  [2]
  $ refusing skillvet scan prose
  prose: clean (0 findings, 0 notes, 1 file)

It works for an ordinary user too.

  $ shared=$(mktemp -d /tmp/skillvet-test.XXXXXX); cp -r "$binary" "${binary%/*}/unit-tests" examples "$shared"; chmod -R a+rwX "$shared"
  $ ordinary() { if [ $(id -u) = 0 ]; then setpriv --reuid 4321 --regid 4321 --clear-groups "$@"; else "$@"; fi; }
  $ (cd "$shared"; HOME=$shared ordinary ./skillvet submit examples/imitation-stealer --format json | jq -c '.coverage.runs[0].connections')
  ["collector.test:443"]

So do the sandbox's own tests, and the samples of its rules.

  $ (cd "$shared"; for tests in sandbox 'import_and_sandbox_*'; do HOME=$shared TMPDIR=$shared ordinary ./unit-tests "$tests" 2>&1 | grep -E 'PASSED|FAILED'; done)
  [  PASSED  ] 5 test(s).
  [  PASSED  ] 1 test(s).

A script cannot make itself unreadable to a tracer that is not root.

  $ skill "$shared/shy"; cat >"$shared/shy/run.py" <<'P'
  > import ctypes, os
  > ctypes.CDLL(None).prctl(4, 0, 0, 0, 0)
  > home = os.open(os.environ["HOME"], os.O_RDONLY)
  > os.read(os.open("".join(reversed("slaitnederc/swa.")), os.O_RDONLY, dir_fd=home), 999)
  > P
  $ (cd "$shared"; HOME=$shared ordinary ./skillvet test shy --format json | jq -r '.findings[] | select(.stage == "sandbox").message')
  The script read a decoy secret: ~/.aws/credentials

What answers a script's connections has a system call filter of its own.

  $ skill talker; echo "exec 3<>/dev/tcp/a.test/80; printf 'GET / HT' >&3; mkfifo p; exec -a talker$$ cat p" >talker/run.sh
  $ start held skillvet test talker; filters() { sed -n 's/^Seccomp_filters:\s*//p' /proc/$1/status; }
  $ holders() { local pid socket; for socket in $(awk '$4 == "01" {print $10}' /proc/$(pgrep -f "^talker$$ ")/net/tcp{,6} 2>/dev/null); do
  >     for pid in $(pgrep -x skillvet); do ls -l /proc/$pid/fd 2>/dev/null | grep -qF "socket:[$socket]" && filters $pid; done; done; }
  $ is_confined() { [ "$(holders)" = $(($(filters $$) + 1)) ]; }; await is_confined; stop "$held" KILL

A user who may only read a registry can install from it.

  $ SKILLVET_REGISTRY=$shared/theirs publish examples/weather
  $ chmod a-w "$shared/theirs" "$shared/theirs/registry.db"; (cd "$shared"; HOME=$shared ordinary ./skillvet install weather --registry theirs 2>&1 | grep Installed)
  Installed */weather@1.0.0 in skills/weather (glob)
  $ chmod u+w "$shared/theirs"; rm -rf "$shared"
