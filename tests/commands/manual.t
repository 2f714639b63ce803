  $ . "$TESTDIR/setup.sh"; export SKILLVET_USER=ann SKILLVET_PASSPHRASE=p; TOP=$TESTDIR/../..
  $ export -f json; try() { grep '^skillvet ' "$TOP/$1" | sed 's/ *#.*//' | while read -r line; do
  >   command=${line/%review/'review approve "$(json .id review list)"'}
  >   echo value | bwrap --dev-bind / / --unshare-net bash -c "${command/% ID/' "$(json .id schedule list)"'}" &>/dev/null; echo "$? ${line:9:40}"; done; }

The manual's examples work as they stand. There is no network here, so the weather cannot be fetched.

  $ try README.md
  0 submit examples/weather
  0 review
  0 install weather --confine
  2 run weather -- ls ~/.ssh
  0 verify skills/weather
  0 log verify
  $ try docs/authors.md
  0 scan examples/weather
  0 test examples/weather
  0 declare examples/weather
  0 submit examples/weather
  0 status
  $ try docs/run.md
  0 install weather --confine
  0 run weather -- python3 scripts/forecast.
  0 secret set WEATHER_KEY --skill weather
  0 workspace create trips
  0 run weather --workspace trips --write --
  0 workspace sync trips ~/trips
  0 schedule add weather --every 1h -- pytho
  0 schedule logs ID
  0 usage cap weather --runs 100 --cpu 10m -
  0 usage

The README's finding is the real one.

  $ diff <(grep -A4 '^scripts/report.sh' "$TOP/README.md") <(skillvet scan examples/imitation-stealer | head -5)

Each link leads to a file.

  $ for page in "$TOP"/*.md "$TOP"/docs/*.md; do grep -oP '\]\(\K[^)#:]+(?=[)#])' "$page" | while read -r link; do [ -e "${page%/*}/$link" ] || echo "$link"; done; done
