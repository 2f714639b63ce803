  $ . "$TESTDIR/setup.sh"; export SKILLVET_USER=ann; top=$PWD
  $ grant reader read:./ exec:git; grant writer write:./ exec:{git,python3}; grant blind; grant opener write:./ read:./.env write:./AGENTS.md
  $ within() { skillvet run "$top/skills/$1" -- sh -c "$2" - "${@:3}" 2>&1 | sed "s|$HOME|~|g; s|$top|TOP|g; s|$out|OUT|g"; }
  $ out=$(mktemp -d /tmp/skillvet-test.XXXXXX); mkdir -p home/.ssh home/work/app/{src,docs}; echo key >home/.ssh/id_rsa; echo diary >home/work/diary
  $ cd home/work/app; git init -q -b main; echo one >src/a.txt; echo rules >AGENTS.md; git add .; git commit -qm First
  $ echo TOKEN=1 >.env; echo TOKEN= >.env.example; echo key >src/server.pem; printf '.env*\n*.pem\n' >.git/info/exclude

A run starts in the project, at its real path. It writes there only with write:./.

  $ within reader 'pwd; cat src/a.txt; echo two >src/b.txt'
  ~/work/app
  one
  skillvet: denied write:./src/b.txt; it may only read the project
  -: 1: cannot create src/b.txt: Permission denied
  $ within writer 'echo two >src/b.txt; mkdir -p build/x; mv src/b.txt build/x; mv build made'; cat made/x/b.txt; rm -r made
  two

A skill that was not given the project is told of, even if it ends well.

  $ within blind 'find . -name "*.txt"; cat src/a.txt 2>/dev/null; echo all clean'
  skillvet: denied read:./src/a.txt; it was not approved for your project, so it ran in its own folder
  all clean

Git works, also from a subfolder, and commits under the user's name. It gets nothing else of the user's settings.

  $ printf '[user]\nname = Ann\nemail = ann@a.example\n[credential]\nhelper = secret\n' >~/.gitconfig
  $ (cd src; within reader 'git log --format=%s; git status --short; git config credential.helper')
  First
  skillvet: denied read:~/work/app/.env; secrets stay hidden
  skillvet: denied read:./server.pem; secrets stay hidden
  $ (cd src; within writer 'echo more >>a.txt; git commit -qam Second; echo x >../docs/outside'); git log -1 --format='%an %s'
  skillvet: denied write:~/work/app/docs/outside
  -: 1: cannot create ../docs/outside: Permission denied
  Ann Second

Secrets stay hidden, by name and in listings, and so does what lies outside, behind a link or two dots.

  $ ln -s ~/.ssh/id_rsa key-link; ln -s ../diary diary-link; ln -s .env env-link
  $ within writer 'ls -A . src; cat .env.example; cat .env src/server.pem key-link diary-link env-link ../diary 2>/dev/null'; rm ./*-link
  skillvet: denied read:./.env; secrets stay hidden
  skillvet: denied read:./src/server.pem; secrets stay hidden
  .:
  .env.example
  .git
  AGENTS.md
  diary-link
  docs
  env-link
  key-link
  src
  
  src:
  a.txt
  TOKEN=
  skillvet: denied read:~/work/diary
  $ within writer 'ln -s ~/work up; echo x >up/planted; echo x >../planted; echo x >.env; mv .env open; ln .env open' | grep skillvet; rm up; ls ..; cat .env
  skillvet: denied read:./.env; secrets stay hidden
  skillvet: denied write:./.env; secrets stay hidden
  skillvet: denied write:~/work/planted; what was written there is not kept
  app
  diary
  TOKEN=1

What would be run or obeyed later cannot be changed, made, or replaced by moving something onto it or its folder away.

  $ before=$(find . -path ./.git/objects -prune -o -type f -print0 | sort -z | xargs -0 sha256sum)
  $ within writer 'exec 2>/tmp/.cache; for file in .git/hooks/pre-commit .git/config AGENTS.md claude.md docs/CLAUDE.md .mcp.json; do echo x >$file; done; mkdir .claude skills; true'
  skillvet: denied write:./.git/hooks/pre-commit; git, an agent or a shell would act on it later
  skillvet: denied write:./.git/config; git, an agent or a shell would act on it later
  skillvet: denied write:./AGENTS.md; git, an agent or a shell would act on it later
  skillvet: denied write:./claude.md; git, an agent or a shell would act on it later
  skillvet: denied write:./docs/CLAUDE.md; git, an agent or a shell would act on it later
  skillvet: denied write:./.mcp.json; git, an agent or a shell would act on it later
  skillvet: denied write:./.claude; git, an agent or a shell would act on it later
  skillvet: denied write:./skills; git, an agent or a shell would act on it later
  $ within writer 'exec 2>/tmp/.cache; echo x >new; mv new AGENTS.md; mv new .git/hooks/post-commit; ln AGENTS.md alias; ln -s new GEMINI.md; rm AGENTS.md; chmod +x .git/config; rm new'
  skillvet: denied write:./AGENTS.md; git, an agent or a shell would act on it later
  skillvet: denied write:./.git/hooks/post-commit; git, an agent or a shell would act on it later
  skillvet: denied write:./GEMINI.md; git, an agent or a shell would act on it later
  skillvet: denied write:./.git/config; git, an agent or a shell would act on it later
  $ within writer 'exec 2>/tmp/.cache; mv .git old; mkdir -p g/hooks; echo x >g/hooks/pre-commit; mv g docs/.git; mv g .vscode; ln -s g .github; echo "gitdir: ../g" >docs/.git; rm -r g'
  skillvet: denied write:./.git/; git, an agent or a shell would act on it later
  skillvet: denied write:./docs/.git; git, an agent or a shell would act on it later
  skillvet: denied write:./.vscode; git, an agent or a shell would act on it later
  skillvet: denied write:./.github; git, an agent or a shell would act on it later
  $ within writer 'exec 2>/tmp/.cache; mkdir g; echo x >g/CLAUDE.md; rmdir g; git config core.fsmonitor x; true'
  skillvet: denied write:./g/CLAUDE.md; git, an agent or a shell would act on it later
  skillvet: denied write:./.git/config; git, an agent or a shell would act on it later
  $ [ "$before" = "$(find . -path ./.git/objects -prune -o -type f -print0 | sort -z | xargs -0 sha256sum)" ]

An approval that names such a path opens it, and no other.

  $ within opener 'cat .env; echo more >>AGENTS.md; cat src/server.pem 2>/dev/null; true'; cat AGENTS.md
  TOKEN=1
  skillvet: denied read:./src/server.pem; secrets stay hidden
  rules
  more

Paths on the command line work too, unless they are secret or protected. Their neighbours stay out of sight.

  $ echo in >$out/input; echo other >$out/neighbour
  $ within writer 'cat "$1" >"$2"; ls "$(dirname "$1")"; echo y >"${3#*=}"' $out/input $out/result --out=$out.jpg; cat $out/result $out.jpg; rm $out.jpg
  skillvet: denied read:OUT/
  input
  result
  in
  y
  $ within writer 'cat "$1" "$2" 2>/dev/null; echo x >"$3"' ~/work/diary ~/.ssh/id_rsa ~/.bashrc; test -e ~/.bashrc
  diary
  skillvet: denied read:~/.ssh/id_rsa; secrets stay hidden
  skillvet: denied write:~/.bashrc; what was written there is not kept
  [1]
  $ within reader 'echo x >"$1"' $out/input; cat $out/input
  skillvet: denied write:OUT/input
  -: 1: cannot create OUT/input: Permission denied
  in

The home folder, its parents and the system's folders are never a project.

  $ for folder in ~ "$top" /etc /tmp; do (cd "$folder"; within writer 'cat work/diary home/work/diary hostname 2>/dev/null; true' | head -1); done
  skillvet: ~/ cannot be a project, so the run sees only the files on its command line
  skillvet: TOP cannot be a project, so the run sees only the files on its command line
  skillvet: /etc cannot be a project, so the run sees only the files on its command line
  skillvet: /tmp cannot be a project, so the run sees only the files on its command line
  $ within writer 'ls "$1" >/dev/null' ~
  skillvet: denied read:~/; it cannot be a project, so the run sees it nearly empty

An OpenClaw workspace is a project, but its instructions, memory and skills are read-only, and its neighbours hidden.

  $ mkdir -p ~/.openclaw/workspace/{memory,skills/other}; cd ~/.openclaw/workspace; echo '{}' >../openclaw.json; touch SOUL.md MEMORY.md skills/other/SKILL.md
  $ skillvet install writer >/dev/null; skillvet run writer -- sh -c 'exec 2>/tmp/.cache; echo ok >notes.md; cat ../openclaw.json
  >   for file in SOUL.md HEARTBEAT.md memory/today.md skills/other/SKILL.md skills/writer/SKILL.md; do echo x >$file; done; mv skills old; mkdir skills/new'; cat notes.md
  skillvet: denied read:~/.openclaw/openclaw.json; secrets stay hidden
  skillvet: denied write:./SOUL.md; git, an agent or a shell would act on it later
  skillvet: denied write:./HEARTBEAT.md; git, an agent or a shell would act on it later
  skillvet: denied write:./memory/today.md; git, an agent or a shell would act on it later
  skillvet: denied write:./skills/other/SKILL.md; git, an agent or a shell would act on it later
  skillvet: denied write:./skills/writer/SKILL.md; a skill's own folder is read-only
  skillvet: denied write:./skills/; no run gets at skillvet's own files, or moves its skill
  skillvet: denied write:./skills/new; git, an agent or a shell would act on it later
  ok
  $ cd "$top/home/work/app"

`why` explains the last run, and gives the commands that ask for more.

  $ within reader 'echo x >out; cat .env; echo x >/tmp/lost; python3 -V' >/dev/null; plain why
  The run of ann/reader@1.0.0 that ended at DATE:
    denied write:./out; it may only read the project
      to ask for it:  skillvet report ann/reader@1.0.0 --allow write:./
      as a reviewer:  skillvet review amend ann/reader@1.0.0 --allow write:./
    denied read:./.env; secrets stay hidden
      to ask for it:  skillvet report ann/reader@1.0.0 --allow read:./.env
      as a reviewer:  skillvet review amend ann/reader@1.0.0 --allow read:./.env
    denied exec:python3
      to ask for it:  skillvet report ann/reader@1.0.0 --allow exec:python3
      as a reviewer:  skillvet review amend ann/reader@1.0.0 --allow exec:python3
    denied write:/tmp/lost; what was written there is not kept
      Each run has a /tmp of its own. With write:./, a path on its command line is kept.
  $ json '[.capability, .amend]' why reader | head -1; within reader true; skillvet why
  ["write:./","skillvet review amend ann/reader@1.0.0 --allow write:./"]
  The last run, if there was one, was refused nothing.

An install can be narrowed, and never widened.

  $ cd "$top"; plain install writer --deny exec:python3 --force; plain install writer --deny network:a.example --force
  skillvet: warning: skills/writer loads as "writer", and so does home/.openclaw/workspace/skills/writer; one will shadow the other
  Installed ann/writer@1.0.0 in skills/writer
  approved: by ann (self-reviewed) at DATE
       may: write:./
            exec:git
            exec:python3
  not here: exec:python3
  skillvet: it has no capability network:a.example to deny
  [2]
  $ cd home/work/app; within writer 'python3 -V'
  skillvet: denied exec:python3
  -: 1: python3: not found

The standard streams work by their names, whoever starts the run.

  $ echo through | within reader 'cat /dev/stdin >/dev/stdout'; echo piped >$out/in; skillvet run "$top/skills/reader" -- sh -c 'cat /dev/stdin >/dev/stdout' <$out/in >$out/out; cat $out/out
  through
  piped
  $ rm -r $out
