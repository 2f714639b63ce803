The full build serves. Everything else here is the portable client.

  $ . "$TESTDIR/../commands/setup.sh"; add_user ann; add_user rita --role reviewer; serve
  $ full=$(command -v skillvet); PATH=$CLIENT:$PATH; dev() { by dev plain "$@"; }
  $ skill notes; mkdir -p notes/scripts/deep; echo 'du -s .' >notes/scripts/deep/size.sh; echo x >'notes/Über uns.md'

It scans folders, archives, downloads and repositories as the full build does.

  $ cp -r "$TESTDIR/../../examples/imitation-stealer" bad; zip -qr bad.zip bad; tar czf notes.tgz notes
  $ git init -q repo; cp -r notes repo; git -C repo add .; git -C repo commit -qm One.
  $ web=$(free_port); start files python3 -m http.server --bind 127.0.0.1 $web; await listening $web
  $ sources=(examples bad.zip notes.tgz "http://127.0.0.1:$web/bad.zip" "git+file://$PWD/repo")
  $ exec 3>counts; cmp <(skillvet scan "${sources[@]}" --format json 2>&3) <("$full" scan "${sources[@]}" --format json 2>&3)
  $ json .verdict scan "${sources[@]:1}" 2>&3
  malicious
  clean
  malicious
  clean
  [1]
  $ skill linked; ln -s /etc linked/etc; ln -s /etc/passwd linked/notes.md; cmp <(skillvet scan linked 2>&1) <("$full" scan linked 2>&1)

The server tests a submission, and the reviewer's client signs it.

  $ id=$(by ann json .id submit notes); by rita json '[.name, .verdict]' review list
  ["notes","clean"]
  $ by rita skillvet review show "$id" scripts/deep/size.sh; by rita plain review approve "$id" --reason Fine.
      1 | du -s .
  ID  ann/notes@1.0.0  published
  Signed for: read:./ exec:du
  Install it with: skillvet install ann/notes@1.0.0

Finding, installing, verifying and updating. An update keeps the user's own files.

  $ dev search notes; by dev json .capabilities info notes; dev install notes | head -n 1; dev verify skills/notes
  ann/notes@1.0.0
      A sample.
  [{"kind":"read","value":"./"},{"kind":"exec","value":"du"}]
  Installed ann/notes@1.0.0 in skills/notes
  skills/notes: verified as ann/notes@1.0.0, approved by rita
  $ echo mine >skills/notes/mine.txt; echo More. >>notes/SKILL.md; release ann notes; dev update; cat skills/notes/mine.txt; tail -n 1 skills/notes/SKILL.md
  ann/notes@1.0.0: updated to 1.0.1
  mine
  More.
  $ mv skills/notes/scripts elsewhere; ln -s "$PWD/elsewhere" skills/notes/scripts; dev verify skills/notes; dev install notes --force >/dev/null
  skills/notes: FAILED: it differs from ann/notes@1.0.1
    added    mine.txt
    added    scripts
    missing  scripts/deep/size.sh

The lock file, and OpenClaw's install hook.

  $ dev lock; dev sync --dir theirs; dev sync --check --dir theirs
  Locked 1 skill in skillvet.lock
  ann/notes@1.0.1: installed
  ann/notes@1.0.1: matches
  $ for folder in notes bad; do jq -n --arg path "$PWD/$folder" '{sourcePath: $path}' | by dev skillvet gate | jq -r .decision; done
  allow
  block

A migration sends what is installed, and replaces it once it is approved.

  $ skills=homes/ann/.openclaw/workspace/skills; skill $skills/todo; by ann skillvet migrate --yes >/dev/null 2>&1
  $ await by rita skillvet review approve --owner ann --yes --reason Fine. >/dev/null 2>&1; by ann skillvet migrate --yes 2>&1 | grep -o "$CLIENT/skillvet" | sed "s|$CLIENT|CLIENT|"
  CLIENT/skillvet
  $ by ann plain verify $skills/todo; by ann plain migrate --undo | cut -d';' -f1
  homes/ann/.openclaw/workspace/skills/todo: verified as ann/todo@1.0.0, approved by rita
  Restored homes/ann/.openclaw/workspace/skills/todo

The review screen takes keys.

  $ skill later; by ann skillvet submit later >/dev/null; terminal() { tmux -u -f /dev/null -S socket "$@"; }
  $ shows() { terminal capture-pane -p | grep -qF -- "$1"; }
  $ by rita terminal new-session -d -x 80 -y 24 'skillvet review; echo Gone; read -t 60'; await shows ann/later@1.0.0
  $ terminal send-keys q; await shows Gone; terminal kill-server

A revocation reaches it.

  $ by rita skillvet revoke ann/notes --reason Harmful. --yes &>/dev/null; dev verify skills/notes
  skills/notes: FAILED: ann/notes@1.0.1 was revoked: Harmful.
  [1]

Whatever would run a skill is refused, and so is whatever would be published untested.

  $ dev run notes -- true
  skillvet: run needs the full build for Linux; this is the portable client, which has no sandbox or server
  [125]
  $ dev test notes; dev serve; plain submit notes --registry local; ls local
  skillvet: test needs the full build for Linux; this is the portable client, which has no sandbox or server
  skillvet: serve needs the full build for Linux; this is the portable client, which has no sandbox or server
  skillvet: this is the portable client, which has no sandbox; name a server with --registry or `skillvet login URL`
  ls: cannot access 'local': No such file or directory
  [2]
  $ release ann examples/weather; dev install weather --confine; ls skills
  skillvet: a confined skill could not run here: this is the portable client, which has no sandbox
  notes
  $ by dev json '[.check, .status]' doctor
  ["confinement","ok"]
  ["sandbox","warning"]
  ["registry","ok"]
