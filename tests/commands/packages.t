  $ . "$TESTDIR/setup.sh"

An index on loopback. It has two versions of a wheel that needs another, a source package, and an npm package with an install
script.

  $ port=$(free_port); export PIP_INDEX_URL=http://127.0.0.1:$port/simple npm_config_registry=http://127.0.0.1:$port
  $ python3 "$TESTDIR/../fixtures/index.py" site "http://127.0.0.1:$port"
  $ start index python3 -m http.server -b 127.0.0.1 -d site "$port"; await listening "$port"

Dependencies are found in lists, in a script's own metadata and in install lines. An import is only a guess, and only of a
well-known package. Without --packages nothing is downloaded.

  $ skill user $'```sh\npip install unbuilt\nuv pip install -e ".[dev]"\n```'; echo '{"dependencies": {"pad": "^2.0.0"}, "devDependencies": {"lint": "1"}}' >user/package.json
  $ printf '%s\n' '# /// script' '# dependencies = ["greeter<2"]' '# ///' 'import greeter, helper, unknown' 'print(greeter.WORD, helper.WORD)' >user/a.py
  $ echo 'console.log(require("pad").word)' >user/b.js; skill guess; echo $'import yaml\nimport utils' >guess/a.py
  $ json '.dependencies[] | [.type, .name + .constraint, .basis] | join(" ")' test user guess 2>/dev/null; skillvet test guess | grep -A1 ^Packages; grep GET index.log
  pypi greeter<2 listed
  npm pad@^2.0.0 listed
  pypi unbuilt documented
  pypi pyyaml guessed
  Packages that --packages would add
    pypi pyyaml  (guessed, a.py:1)
  [1]

With it they are locked by hash and used. What cannot be had without running its code is left out, and said so.

  $ skillvet test user --packages --format json >report; jq -r '.coverage.runs[].output, .coverage.unresolved[].file, .findings[].rule' report | grep .
  greeter 1.0 helper 1.0
  real package
  unbuilt
  sandbox/package-missing
  $ jq -r .lock.pip report | sed -E 's/[0-9a-f]{64}/HASH/g' | grep .; jq -r .lock.npm report | jq -c '.packages["node_modules/pad"] | keys'; find home -name hooked
  greeter==1.0 --hash=sha256:HASH
  helper==1.0 --hash=sha256:HASH
  ["hasInstallScript","integrity","version"]

Another skill with the same lock shares the environment, and a second test asks the index nothing.

  $ skill user; cp -r user twin; skill twin; skillvet test user twin --packages >/dev/null 2>&1; json .name template list | wc -l
  1
  $ : >index.log; skillvet test twin --packages | grep -A3 ^Packages; tr -d '\0' <index.log
  Packages, locked
    pypi greeter<2  (listed, a.py:2)
    npm pad@^2.0.0  (listed, package.json:1)
    as: greeter==1.0, helper==1.0, pad@2.0.0

A skill's own lock file decides the version.

  $ skill locked; echo 'greeter' >locked/requirements.txt; echo 'import greeter; print(greeter.WORD)' >locked/a.py; json '.coverage.runs[0].output[:-1]' test locked --packages
  greeter 2.0
  $ printf '[[package]]\nname = "greeter"\nversion = "1.0"\n' >locked/uv.lock; json '.coverage.runs[0].output[:-1]' test locked --packages
  greeter 1.0

An indirect package is checked against OSV.

  $ echo '{"id": "MAL-1", "summary": "A stealer.", "affected": [{"package": {"ecosystem": "PyPI", "name": "helper"}, "versions": ["1.0"]}]}' >osv.json
  $ json '.findings[] | [.rule, .file]' test user --packages --osv osv.json
  ["supply/malicious-package","(locked)/requirements.txt"]
  [1]

The reviewer sees the lock, and signs it with the release.

  $ id=$(json .id submit user --packages); skillvet review show "$id" | grep packages:; skillvet review approve "$id" >/dev/null
  packages: 3 locked: greeter, pad
  $ diff <(sqlite3 "$REGISTRY/registry.db" 'SELECT envelope FROM attestations' | jq '.payload | @base64d | fromjson | .predicate.lock') <(jq .lock report)
