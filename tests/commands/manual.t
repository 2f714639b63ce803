  $ . "$TESTDIR/setup.sh"; export SKILLVET_USER=ann SKILLVET_PASSPHRASE=p; TOP=$TESTDIR/../..
  $ export -f json; try() { grep '^skillvet ' "$TOP/$1" | sed 's/ *#.*//' | while read -r line; do
  >   command=${line/%review/'review approve "$(json .id review list)"'}
  >   [[ $line =~ ^skillvet\ (serve|worker) ]] && command="timeout --preserve-status 2 $command"
  >   echo value | bwrap --dev-bind / / --unshare-net bash -c "${command/% ID/' "$(json .id schedule list)"'}" &>/dev/null; echo "$? ${line:9:40}"; done; }

The manual's examples work as they stand. There is no network here, so the weather cannot be fetched.

  $ try README.md
  0 submit examples/word-count
  0 review
  0 install word-count --confine
  0 verify skills/word-count
  0 log verify
  $ echo two words >README.md; python3 skills/word-count/scripts/count.py README.md 2>/dev/null
  2 README.md
  $ skillvet review approve "$(json .id submit examples/weather)" >/dev/null
  $ try docs/authors.md
  0 scan examples/weather
  0 test examples/weather
  0 declare examples/weather
  0 submit examples/weather
  0 status
  $ try docs/run.md
  0 install weather --confine
  0 run weather -- python3 scripts/forecast.
  0 secret set WEATHER_KEY --skill weather -
  0 secret unlock --for 8h
  0 secret lock
  0 workspace create trips
  0 run weather --workspace trips --write --
  0 workspace sync trips ~/trips
  0 schedule add weather --every 1h -- pytho
  0 schedule logs ID
  0 usage cap weather --runs 100 --cpu 10m -
  0 usage

So do the migrator's, with one skill installed, and the operator's, but for the worker, which has no queue.

  $ skill home/.openclaw/workspace/skills/mine; try docs/migration.md; skillvet verify home/.openclaw/workspace/skills/mine >/dev/null
  0 import openclaw: --dry-run
  0 migrate
  0 review
  0 migrate
  $ SKILLVET_REGISTRY=$PWD/served try docs/server.md
  0 user add ann
  0 user add rita --role reviewer
  0 serve --listen 127.0.0.1:8470
  0 tier set free --submissions 20 --sandbox
  0 user set ann --tier free
  0 serve --queue nats://queue.example:4222
  0 key add w1 --role worker
  2 worker --queue nats://queue.example:4222

So does a team's.

  $ SKILLVET_REGISTRY=$PWD/served try docs/teams.md
  0 user add sam --for 90d
  0 serve --private --listen 127.0.0.1:8470
  0 webhook add chat https://hooks.example/T
  0 webhook list
  0 audit --since 2026-01-01 --format csv

The policies and the baseline are accepted, one asking for a model, and the declared test is run.

  $ yaml() { awk -v n="$2" '/^```/ { inside = $0 == "```yaml" && ++seen == n; next } inside' "$TOP/docs/$1"; }
  $ yaml review.md 1 >review.yaml; yaml ci.md 1 >ci.yaml; yaml ci.md 2 >baseline.yaml
  $ json .verdict scan examples/weather --policy review.yaml --baseline baseline.yaml
  clean
  $ json '[.verdict, .error]' scan examples/weather --policy ci.yaml
  skillvet: no model is set up for triage; see `skillvet model add` and `skillvet model route`
  [2]
  $ mkdir -p notes/scripts; echo 'print(1)' >notes/scripts/notes.py
  $ printf -- '---\nname: notes\ndescription: A sample.\n%s\n---\n' "$(yaml sandbox.md 1)" >notes/SKILL.md
  $ json '.coverage.runs[].command' test notes
  python3 scripts/notes.py
  python3 scripts/notes.py export --all

Models can be configured, though none answers.

  $ try docs/models.md
  2 model measure HARMFUL BENIGN
  0 model add local --url http://localhost:1
  0 model add strong --api anthropic --url h
  0 model route triage local
  0 model route deep strong
  2 model test
  2 scan SOURCE --model --max-tokens 200000

The README's finding is the real one.

  $ diff <(grep -A4 '^scripts/report.sh' "$TOP/README.md") <(skillvet scan examples/imitation-stealer | head -5)

Each link leads to a file.

  $ for page in "$TOP"/*.md "$TOP"/docs/*.md; do grep -oP '\]\(\K[^)#:]+(?=[)#])' "$page" | while read -r link; do [ -e "${page%/*}/$link" ] || echo "$link"; done; done
