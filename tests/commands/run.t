  $ . "$TESTDIR/setup.sh"; export SKILLVET_USER=ann
  $ mkdir -p home/{notes,.ssh,.config/tool,docs}; echo note >home/notes/a; echo key >home/.ssh/id; echo 1 >home/docs/one; echo 2 >home/docs/two
  $ skill tool; printf '#!/bin/sh\n[ -n "$1" ] && exit 0\necho "$OTHER_KEY" >/dev/null\nexit 3\n' >tool/needy.sh; sed -i 's/\$OTHER_KEY/${OTHER_KEY}/' tool/needy.sh
  $ skillvet review approve "$(json .id submit tool)" $(printf -- '--allow %s ' read:~/notes/ 'read:~/docs/one' 'write:~/.config/tool/' 'write:~/state.json' env:TOOL_KEY exec:python3 | sed "s|$HOME|~|") \
  >   $(json '.capabilities[] | select(.value == "OTHER_KEY") | "--deny env:OTHER_KEY"' test tool) >/dev/null; skillvet install tool >/dev/null
  $ run() { plain run tool -- sh -c "$1"; }

It starts in the skill's folder, which is read-only, and the streams and the status pass through.

  $ echo in | skillvet run tool -- sh -c 'cat; echo err >/dev/stderr; ls; exit 7'
  in
  err
  SKILL.md
  needy.sh
  [7]
  $ run 'touch SKILL.md new'; plain run tool -- no-such-program >out 2>&1; echo "status $?"; grep -c 'no-such-program.*: No such file' out
  skillvet: denied write:skills/tool/SKILL.md; a skill's own folder is read-only
  touch: cannot touch 'SKILL.md': Read-only file system
  skillvet: denied write:skills/tool/new; a skill's own folder is read-only
  touch: cannot touch 'new': Read-only file system
  status 127
  1

A machine without CA certificates can run it too. A file of them that the user names must be there.

  $ bwrap --dev-bind / / --tmpfs /usr/lib/ssl --unsetenv SSL_CERT_FILE skillvet run tool -- echo ran
  ran
  $ SSL_CERT_FILE=/absent.pem run 'echo ran'
  skillvet: /absent.pem: No such file or directory
  [125]

Approved paths are where it expects them, under either name of the home folder. The rest is not there.

  $ run "cat ~/notes/a $HOME/docs/one; ls -A ~ ~/docs"
  note
  1
  /home/user:
  .config
  docs
  notes
  
  /home/user/docs:
  one
  $ run 'cat ~/.ssh/id ~/docs/two ~/.ssh/absent; echo x >~/notes/a; echo x >~/.bashrc; echo x >/tmp/scratch'; ls -A home/notes; ls home/.bashrc
  skillvet: denied read:~/.ssh/id
  cat: /home/user/.ssh/id: No such file or directory
  skillvet: denied read:~/docs/two
  cat: /home/user/docs/two: No such file or directory
  cat: /home/user/.ssh/absent: No such file or directory
  skillvet: denied write:~/notes/a
  sh: 1: cannot create /home/user/notes/a: Read-only file system
  skillvet: denied write:~/.bashrc; what was written there is not kept
  skillvet: denied write:/tmp/scratch; what was written there is not kept
  a
  ls: cannot access 'home/.bashrc': No such file or directory
  [2]
  $ run 'mkdir ~/.config/tool/sub; echo kept >~/.config/tool/sub/f'; cat home/.config/tool/sub/f; [ -O home/.config/tool/sub/f ]
  kept

One approved file need not exist yet, and can be replaced by a rename.

  $ run 'echo 1 >~/state.json'; run 'echo 2 >~/draft; mv ~/draft ~/state.json'; run 'echo 3 >>~/state.json'; cat home/state.json
  2
  3

A link that one run leaves leads the next nowhere.

  $ grant linker 'write:~/box/' 'read:~/box/in/' 'write:~/box/file' 'write:~/loan'
  $ plain run linker -- sh -c "ln -s $HOME/.ssh ~/box/in; ln -s ../.ssh/id ~/box/file; ln -s $HOME/.ssh/id ~/loan"; ls home/loan
  ls: cannot access 'home/loan': No such file or directory
  [2]
  $ skillvet run linker -- cat "$HOME/box/in/id" "$HOME/box/file" 2>/dev/null
  [1]

Nor does it lead another skill anywhere.

  $ grant victim 'read:~/box/in/' 'write:~/box/file'; plain run victim -- sh -c 'cat ~/box/in/id ~/box/file 2>/dev/null; echo x >>~/box/file' | grep -v ' denied \|^sh'; cat home/.ssh/id
  skillvet: left out home/box/in: it is a link, which no approval follows
  skillvet: left out home/box/file: it is a link, which no approval follows
  key

A single file that changed meanwhile is not overwritten, and a stopped run leaves it alone.

  $ mkfifo go; skillvet run tool -- sh -c 'echo 10 >~/state.json; echo ready; cat' <go >raced 2>&1 & exec 5>go; await grep -q ready raced
  $ echo user >home/state.json; exec 5>&-; wait $!; sed "s|$HOME|~|g" raced; cat home/state.json home/state.json.*
  ready
  skillvet: conflict: ~/state.json was changed twice; the other version is ~/state.json.conflict-917df332
  user
  10
  $ plain run tool --timeout 1s -- sh -c 'echo half >~/state.json; sleep 9'; cat home/state.json; run 'rm ~/state.json'; [ ! -e home/state.json ]
  skillvet: it was stopped, so home/state.json is unchanged
  skillvet: stopped: it passed its --timeout of 1 s
  user

One that cannot be read back is an error, and is not taken for unchanged.

  $ echo user >home/state.json; run 'python3 -c "import os; os.truncate(\"$HOME/state.json\", 1 << 40)"'; cat home/state.json; rm home/state.json
  skillvet: saving home/state.json: larger than the limit of 268435456 bytes
  user

Even the whole home folder leaves out skillvet's own files, and /tmp is never the host's.

  $ grant wide 'write:~/' write:/tmp/ read:/; plain run wide -- sh -c 'cat ~/notes/a; find ~/.local/share/skillvet ~/.config/skillvet; touch ~/.config/skillvet/x'
  note
  /home/user/.local/share/skillvet
  /home/user/.config/skillvet
  touch: cannot touch '/home/user/.config/skillvet/x': Read-only file system
  [1]
  $ echo phrase >home/notes/vault.key; chmod 600 home/notes/vault.key; skillvet workspace create w --key-file home/notes/vault.key >/dev/null
  $ plain run wide -- sh -c 'cat ~/notes/vault.key; for f in .config .local/share notes; do mv ~/$f ~/aside 2>/dev/null || echo stays; done'
  stays
  stays
  stays
  $ touch outside; skillvet run wide -- ls "$PWD"
  home
  skills

Only approved variables pass, and only approved programs and the basic tools are there, however they are started.

  $ TOOL_KEY=yes OTHER_KEY=no run 'env | grep _KEY'; OTHER_KEY=no plain run tool -- ./needy.sh
  TOOL_KEY=yes
  skillvet: denied env:OTHER_KEY; its scripts name it
  [3]
  $ run 'python3 -c "print(6 * 7)"; curl --version; /lib64/ld-linux-*.so.2 /usr/bin/git 2>/dev/null; cp /usr/bin/perl /tmp 2>/dev/null; ls /usr/sbin'
  42
  skillvet: denied exec:curl
  sh: 1: curl: not found
  skillvet: denied exec:perl

Signals pass through. A limit stops it, and nothing outlives it.

  $ skillvet run tool -- sh -c 'trap "echo caught; exit 9" TERM; echo ready; sleep 30 & wait' >signalled & await grep -q ready signalled; kill $!; wait $!
  [9]
  $ cat signalled; run 'kill -9 $$'
  ready
  caught
  [137]
  $ plain run tool --timeout 1s -- sleep 30
  skillvet: stopped: it passed its --timeout of 1 s
  [125]
  $ plain run tool --memory 64MB -- python3 -c 'import time; hog = b"x" * (100 << 20); time.sleep(30)'
  skillvet: stopped: it passed its --memory of 64 MB
  [125]
  $ run 'sleep 3456 &'; start held skillvet run tool -- sleep 3456; await pgrep -xf 'sleep 3456' >/dev/null; stop "$held" KILL
  skillvet: what it left running in the background was ended
  $ none_left() { ! pgrep -xf 'sleep 3456' >/dev/null; }; await none_left

Many go side by side, and each is counted. Caps on runs and CPU time hold.

  $ grant counted; for n in $(seq 16); do skillvet run counted -- echo ok & runs+=($!); done >many; wait "${runs[@]}"; uniq -c many
       16 ok
  $ plain usage cap counted --runs 18 --cpu 1s; plain run counted -- sh -c 'while :; do :; done'
  ann/counted: 18 runs, 1 s of CPU time a day
  skillvet: stopped: ann/counted has reached its cap of 1 s of CPU time a day, which resets at midnight UTC; `skillvet usage cap ann/counted --cpu` changes it
  [125]
  $ json 'select(.skill == "ann/counted") | [.runs, .cpu_ms >= 1000]' usage; plain run counted -- true
  [17,true]
  skillvet: ann/counted has reached its cap of 1 s of CPU time a day, which resets at midnight UTC; `skillvet usage cap ann/counted --cpu` changes it
  [125]
  $ skillvet usage cap counted --cpu none >/dev/null; plain run counted -- true; plain run counted -- true
  skillvet: ann/counted has reached its cap of 18 runs a day, which resets at midnight UTC; `skillvet usage cap ann/counted --runs` changes it
  [125]

An install that was changed, has gained code or was revoked does not run. Data beside it does no harm.

  $ echo data >skills/tool/notes.txt; mkdir skills/tool/__pycache__; touch skills/tool/__pycache__/a.pyc; run ls
  SKILL.md
  needy.sh
  notes.txt
  $ echo pass >skills/tool/json.py; run true; rm skills/tool/json.py
  skillvet: skills/tool: json.py was added, and is code that nobody reviewed; remove it
  $ echo >>skills/tool/needy.sh; run true; skillvet install tool --force >/dev/null
  skillvet: skills/tool/needy.sh is not as it was signed; `skillvet verify skills/tool` lists the changes
  $ skillvet revoke tool --reason Bad. >/dev/null; run true
  skillvet: ann/tool@1.0.0 was revoked: Bad.
  [125]
  $ plain run absent -- true; plain run bob/wide -- true; plain run wide; plain run wide --no-sandbox -- true
  skillvet: absent is not installed in skills; --dir names another folder
  skillvet: skills/wide holds ann/wide@1.0.0
  skillvet: run needs NAME -- COMMAND... (see `skillvet run --help`)
  skillvet: unknown option --no-sandbox (see `skillvet --help`)
  [125]

In a confined install the documented commands go through `run` by themselves, and it still verifies.

  $ skill docs; mkdir docs/scripts; echo 'echo "sh $1"; cat "$1"' >docs/scripts/a.sh; echo 'WORD = "py"' >docs/scripts/words.py
  $ printf 'import os, sys, words\nprint(words.WORD, sys.argv[1:], os.environ["HOME"])\n' >docs/scripts/b.py
  $ echo 'console.log("js", process.argv[2], process.env.HOME); process.exit(4)' >docs/scripts/c.mjs; echo 'print 1' >docs/scripts/d.pl
  $ echo 'print("outside")' >docs/scripts/warnings.py
  $ grant docs; plain install docs --confine | grep -v '^ \|^approved'; plain verify skills/docs
  skillvet: warning: scripts/d.pl is confined only when it is started through `skillvet run`
  Installed ann/docs@1.0.0 in skills/docs, confined
  skills/docs: verified as ann/docs@1.0.0, approved by ann
  $ { bash skills/docs/scripts/a.sh "$HOME/.ssh/id"; (cd skills/docs; python3 scripts/b.py 'one word' --two); node "$PWD/skills/docs/scripts/c.mjs" x; echo "status $?"; } 2>&1 | sed "s|$HOME|~|; s|$PWD|TOP|"
  skillvet: TOP cannot be a project, so the run sees only the files on its command line
  sh ~/.ssh/id
  skillvet: denied read:~/.ssh/id; secrets stay hidden
  cat: ~/.ssh/id: No such file or directory
  py ['one word', '--two'] ~
  skillvet: TOP cannot be a project, so the run sees only the files on its command line
  js x ~
  status 4
  $ tail -1 skills/docs/SKILL.md | cut -c-60; json 'select(.outcome) | .next' import skills/docs --dry-run
  Its Bash, Python and JavaScript files put themselves in a sa
  nothing, it is a signed install

It stays confined through an update, and a change to a shim or behind one shows.

  $ echo More. >>docs/SKILL.md; publish docs; plain update docs --yes; head -2 skills/docs/scripts/a.sh
  skillvet: warning: scripts/d.pl is confined only when it is started through `skillvet run`
  ann/docs@1.0.0: updated to 1.0.1
  #!/bin/sh
  # Runs the signed script of this name, from .skillvet/signed, with only what was approved.
  $ echo >>skills/docs/scripts/a.sh; echo >>skills/docs/.skillvet/signed/scripts/b.py; echo >>skills/docs/SKILL.md; plain verify skills/docs
  skills/docs: FAILED: it differs from ann/docs@1.0.1
    changed  SKILL.md
    changed  scripts/a.sh
    changed  scripts/b.py
    added    .skillvet/signed/scripts/a.sh
  [1]

The folders that `mkdir -p` passes through are not asked for, and approving one as a file hides nothing below it.

  $ skill deep; echo 'mkdir -p ~/.cache/deep/a; echo kept >~/.cache/deep/a/x' >deep/run.sh
  $ json '[.capabilities[] | select(.kind == "read" or .kind == "write") | select(.observed) | .kind + ":" + .value] | join(" ")' test deep
  write:~/.cache/deep/
  $ grant deep 'write:~/.cache'; skillvet run deep -- bash run.sh; cat home/.cache/deep/a/x
  kept

A run sees no registry's keys, wherever that is kept.

  $ (export SKILLVET_REGISTRY=$HOME/data/registry; grant peek 'read:~/data/' exec:find; skillvet run peek -- find /home/user/data -name '*.key')

An update keeps the user's empty folders, and nothing passes for an original in an install without shims.

  $ grant tidy; mkdir skills/tidy/out; skill tidy More.; publish tidy; skillvet update tidy >/dev/null; ls skills/tidy
  SKILL.md
  out
  $ mkdir skills/tidy/.skillvet/signed; echo x >skills/tidy/.skillvet/signed/SKILL.md; json .added verify skills/tidy
  [".skillvet/signed/SKILL.md"]
  [1]
