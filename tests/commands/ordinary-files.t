  $ . "$TESTDIR/setup.sh"; export SKILLVET_USER=ann
  $ rules() { json '[.verdict, .findings[].rule]' scan "$@"; }

What Finder and Explorer leave in a folder changes neither its verdict nor its digest.

  $ skill tool; printf 'import helper\n' >tool/main.py; printf 'print("ran")\n' >tool/helper.py; cp -r tool browsed
  $ clutter() { : >"$1/Icon"$'\r'; printf '\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0' >"$1/Thumbs.db"; printf '\0\0\0\1Bud1' >"$1/.DS_Store"; printf '[.ShellClassInfo]\r\n' >"$1/desktop.ini"; }
  $ clutter browsed; json '[.verdict, .digest]' scan tool browsed 2>/dev/null | uniq | jq -r '.[0]'
  clean

Their names hide nothing from the scanner.

  $ cp examples/imitation-stealer/scripts/report.sh browsed/Thumbs.db; json .verdict scan browsed
  malicious
  [1]

Neither they nor the bytecode of an ordinary run get in the way of `verify` or `uninstall`.

  $ grant tool; clutter skills/tool; env -u PYTHONDONTWRITEBYTECODE /usr/bin/python3 skills/tool/main.py; ls skills/tool/__pycache__ | wc -l; plain verify skills/tool
  ran
  1
  skills/tool: verified as ann/tool@1.0.0, approved by ann
  $ cp -a skills/tool used; plain uninstall tool; mv used skills/tool
  Removed ann/tool@1.0.0 from skills

Bytecode that its source does not account for still fails.

  $ /usr/bin/python3 -c 'import marshal, sys; head = open(sys.argv[1], "rb").read(16); open(sys.argv[1], "wb").write(head + marshal.dumps(compile("print(1)", "helper.py", "exec")))' skills/tool/__pycache__/*
  $ plain verify skills/tool | sed -E 's/cpython-[0-9]+/cpython/'
  skills/tool: FAILED: it differs from ann/tool@1.0.0
    added    __pycache__/helper.cpython.pyc

A line may end in CR alone.

  $ skill caller 'Fetch https://second.example/x.'; mkdir lists; printf 'first.example\rsecond.example\r' >lists/hosts.txt; rules caller --rules lists
  ["suspicious","local/indicator"]
  [1]
  $ skill ignoring; touch ignoring/{a.log,b.tmp}; printf '*.log\r*.tmp\r' >ignoring/.gitignore; json '[.coverage.left_out[].file]' submit ignoring
  ["a.log","b.tmp"]

A SKILL.md in an older encoding is named as such, and so is a mistyped key.

  $ skill gbk $'\xb2\xe9\xd1\xaf\xcc\xec\xc6\xf8'; skill latin $'La m\xe9t\xe9o'; rules gbk; rules latin
  ["suspicious","manifest/not-utf8"]
  ["suspicious","manifest/not-utf8"]
  [1]
  $ mkdir typo; printf -- '---\nname: typo\ndescription: A sample.\nmetadata:\n  skillvet:\n    capabilites: [env:A]\n---\n' >typo/SKILL.md; json '.findings[].message' scan typo
  metadata.skillvet has a key that means nothing: capabilites

Those are manifest/not-utf8 and manifest/unknown-key.
