  $ . "$TESTDIR/setup.sh"

An index on loopback, with a wheel, a source package, and an npm package with an install script.

  $ port=$(free_port); other=$(free_port); index=http://127.0.0.1:$port
  $ mkdir -p site/simple/greeter site/simple/unbuilt wheel/greeter-1.0.dist-info package unbuilt-1.0
  $ echo 'WORD = "real wheel"' >wheel/greeter.py; cd wheel/greeter-1.0.dist-info
  $ printf 'Metadata-Version: 2.1\nName: greeter\nVersion: 1.0\n' >METADATA; touch RECORD
  $ printf 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n' >WHEEL; cd ../..
  $ (cd wheel; zip -qr ../site/simple/greeter/greeter-1.0-py3-none-any.whl .)
  $ echo 'print("ran")' >unbuilt-1.0/setup.py; tar czf site/simple/unbuilt/unbuilt-1.0.tar.gz unbuilt-1.0
  $ echo '{"name": "pad", "version": "2.0.0", "scripts": {"postinstall": "touch hooked"}}' >package/package.json
  $ echo 'exports.word = "real package"' >package/index.js; tar czf site/pad.tgz package
  $ listing() { echo "{\"name\": \"$1\", \"versions\": {\"2.0.0\": {\"name\": \"$1\", \"version\": \"2.0.0\", \"hasInstallScript\": true, \"dist\": {\"tarball\": \"$2/pad.tgz\"}}}}" >site/$1; }
  $ listing pad $index; listing elsewhere http://127.0.0.1:$other
  $ python3 -m http.server -b 127.0.0.1 -d site $port >/dev/null 2>&1 & servers=$!
  $ python3 -m http.server -b 127.0.0.1 -d site $other >other.log 2>&1 & servers="$servers $!"
  $ await listening $port; await listening $other
  $ build() { skillvet template build "$@" --pip-index $index/simple --npm-index $index; }

A requirements file as Windows saves it will do.

  $ printf '\xef\xbb\xbf# Packages\r\ngreeter==1.0  # ours\r\n' >requirements.txt; echo '{"dependencies": {"pad": "2"}}' >package.json
  $ (umask 077; build both --pip requirements.txt --npm package.json)
  both  sha256:*  2 packages, 0.0 MB, built * (glob)
  Next: skillvet test SOURCE --template both
  $ json .packages template list; find home -name hooked
  ["pkg:npm/pad@2.0.0","pkg:pypi/greeter@1.0"]

With it, scripts get the real packages, read-only, and the report has its digest.

  $ skill user; echo 'import greeter, os; print(greeter.WORD, "read-only" * (os.statvfs(greeter.__file__).f_flag & os.ST_RDONLY))' >user/a.py
  $ echo 'import { word } from "pad"; import absent from "absent"; console.log(word)' >user/b.mjs
  $ skillvet test user --template both --format json >report
  $ jq -c '.coverage.runs[] | [(.output | split("\n")[0]), .stand_ins]' report
  ["real wheel read-only",[]]
  ["real package",["absent"]]
  $ test "$(jq -r .coverage.template.digest report)" = "$(json .digest template list)"
  $ json '.coverage.runs[1].stand_ins, .coverage.template' test user
  ["pad","absent"]
  null

`run` takes it too.

  $ grant user; skillvet run user --template both -- python3 a.py
  real wheel read-only

A skill's lock file can be the input, and the same packages give the same digest.

  $ mkdir locked; echo '{"lockfileVersion": 3, "packages": {"": {"dependencies": {"pad": "2"}}, "node_modules/pad": {"version": "2.0.0"}}}' >locked/package-lock.json
  $ build locked --npm locked/package-lock.json --format json | jq -c .packages
  ["pkg:npm/pad@2.0.0"]
  $ printf '[[package]]\nname = "me"\nversion = "0.1"\nsource = { virtual = "." }\n\n[[package]]\nname = "greeter"\nversion = "1.0"\n' >uv.lock
  $ diff <(build a --pip uv.lock --format json | jq .digest) <(build b --pip requirements.txt --format json | jq .digest)

No code of a package runs, nothing but the index is reached, and a failure keeps the template that was there.

  $ echo unbuilt >source.txt; build both --pip source.txt
  skillvet: installing failed: *(a template takes only wheels) (glob)
  [2]
  $ echo 'greeter --no-binary :all:' >option.txt; build both --pip option.txt
  skillvet: option.txt: line 1: 'greeter --no-binary :all:' is not a package of the index; a template takes no options, paths or URLs
  [2]
  $ mkdir far; echo '{"dependencies": {"elsewhere": "2"}}' >far/package.json; build both --npm far/package.json; grep -c GET other.log
  skillvet: a package is wanted from 127.0.0.1:*, which is not the index (glob)
  0
  [1]
  $ skillvet template remove a; skillvet template remove b >/dev/null; json '[.name, (.packages | length)]' template list
  Removed template a
  ["both",2]
  ["locked",1]
  $ skillvet test user --template a
  skillvet: there is no template 'a'; `skillvet template list` shows them
  [2]
  $ kill $servers
