  $ . "$TESTDIR/setup.sh"; export SKILLVET_USER=user; skills=home/.openclaw/workspace/skills

A file that upstream lacks is named. Where the receipt proves that, it is held back. Where it cannot, the skill stays
private, even after an approval in bulk.

  $ skill $skills/notes; receipt $skills/notes; echo 'The door code is swordfish.' >$skills/notes/my-notes.md; touch -d 2026-01-01 $skills/notes/my-notes.md
  $ skill $skills/edited; receipt $skills/edited; echo Mine. >>$skills/edited/SKILL.md; cp $skills/{notes,edited}/my-notes.md
  $ skill $skills/plain; mkdir $skills/plain/templates; echo 'repos: []' >$skills/plain/templates/pre-commit-config.yaml; cp -r $skills/plain upstream; receipt $skills/plain
  $ plain migrate --dry-run | grep next:
  clean      ~/.openclaw/workspace/skills/edited  ann/edited@3.0.0, changed locally; private, as these may be your own: SKILL.md, my-notes.md; next: `skillvet migrate` queues it for review
  clean      ~/.openclaw/workspace/skills/notes  ann/notes@3.0.0, not changed; held back: my-notes.md; next: `skillvet migrate` queues it for review
  clean      ~/.openclaw/workspace/skills/plain  ann/plain@3.0.0, not changed; next: `skillvet migrate` queues it for review
  $ skillvet migrate &>/dev/null; skillvet review approve --verdict clean --yes &>/dev/null; serve
  $ for name in notes edited plain; do for file in SKILL.md my-notes.md; do get nobody "/api/v1/skills/$name/file?path=$file" -o /dev/null -w '%{http_code} '; done; echo $name; done
  200 404 notes
  404 404 edited
  200 404 plain

Real content is not held back, so the gate knows the upstream skill.

  $ jq -n --arg path "$PWD/upstream" '{sourcePath: $path}' | skillvet gate | jq -r .decision
  allow

The user may say otherwise, about the skill or about one file.

  $ rm -r $skills/*; skill $skills/mine; echo '{}' >$skills/mine/state.json; echo 'KEY=' >$skills/mine/.env
  $ dry() { json 'select(.outcome) | [.private, .own_files, .held_back]' import "$@" --dry-run; }
  $ dry openclaw:; dry openclaw: --public; dry openclaw: --include .env; dry examples/weather; dry examples/weather --private
  [true,["SKILL.md"],[".env","state.json"]]
  [false,["SKILL.md"],[".env","state.json"]]
  [true,["SKILL.md"],["state.json"]]
  [false,[],[]]
  [true,[],[]]

What is published already is not queued again under another name. The migration installs that release, confined if asked.

  $ rm -r $skills/*; as bob publish examples/weather; cp -r examples/weather $skills
  $ plain migrate --confine | grep -E '^Replaced|next:'; json .name review list; ls -d $skills/weather/.skillvet/signed; plain install weather | grep Installed
  clean      ~/.openclaw/workspace/skills/weather  no known owner; next: this will put its signed copy in place
  Replaced home/.openclaw/workspace/skills/weather with the signed bob/weather@1.0.0
  home/.openclaw/workspace/skills/weather/.skillvet/signed
  Installed bob/weather@1.0.0 in skills/weather

Names keep their letters apart, and accents are folded.

  $ for name in AI翻译 AI绘画 météo Straße 天气; do skill "names/$name" "$name"; json .name submit "names/$name" 2>/dev/null; done
  ai-caa9fedf
  ai-33bb2ed1
  meteo
  strasse
  skill-6096e0d7
