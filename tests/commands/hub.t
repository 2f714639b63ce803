  $ . "$TESTDIR/setup.sh"; export SKILLVET_USER=operator CLAWHUB_TOKEN=decoy
  $ put() { skill hub/$1/$2/${3:-1.0.0} "$1 $2 $3"; echo more >hub/$1/$2/${3:-1.0.0}/more.txt; }
  $ put ann notes; put ann notes 1.1.0; put ann shared; put bob shared; put openclaw own; put bob own; put bob remote github; put bob moved
  $ port=$(free_port); python3 "$TESTDIR/../fixtures/hub.py" $port $(free_port) hub & server=$!; await listening $port
  $ take() { : >requests; json 'select(.outcome) | "\(.outcome) \(.owner // .source)/\(.name)@\(.version)"' import --from http://127.0.0.1:$port/ "$@"; }

One skill, by a slug that may have been renamed or be shared; one version; one owner.

  $ take clawhub:old-name; take clawhub:@ann/notes@1.0.0 --dry-run; take clawhub:shared; take clawhub:nothing; plain import clawhub:
  queued ann/notes@1.1.0
  queued ann/notes@1.0.0
  skillvet: clawhub:shared: several owners have it; name clawhub:ann/shared or clawhub:bob/shared
  failed clawhub:shared/@null
  skillvet: clawhub:nothing: the server answered 404: Skill not found
  failed clawhub:nothing/@null
  skillvet: clawhub:: name the server with --from URL, which starts with https:// or http://
  1 skill in * s: 0 queued, 0 blocked, 1 failed, 0 unchanged (glob)
  [2]
  $ take clawhub:ann/
  unchanged ann/notes@1.1.0
  queued ann/shared@1.0.0

Everything, through empty pages, shared slugs, a redirect and GitHub. The token stays with the hub.

  $ take clawhub:; cut -d' ' -f1,2 requests | sort -u
  unchanged ann/notes@1.1.0
  unchanged ann/shared@1.0.0
  queued bob/shared@1.0.0
  queued bob/moved@1.0.0
  queued openclaw/own@1.0.0
  queued bob/remote@1.0.0
  queued bob/own@1.0.0
  hub Bearer
  other -
  $ json '[.origin.published, .owner_verified, .submitter, .history[0].action]' review list --owner ann --limit 1 2>/dev/null
  ["2026-01-01T00:00:00Z",false,"operator","import"]

A later run fetches only what is new.

  $ put bob moved 2.0.0; take clawhub: | grep -v ^unchanged; grep -o 'versions/[0-9.]*\|^other.*' requests
  queued bob/moved@2.0.0
  versions/2.0.0
  other - /bob/moved/2.0.0
  $ take clawhub: --all-versions | grep -v ^unchanged
  queued ann/notes@1.0.0

Passing failures are retried, and no sooner than the server asks.

  $ for slug in busy-after busy-reset busy-epoch flaky cut; do put slow $slug; done; take clawhub:slow/; grep -c too-early requests
  queued slow/busy-after@1.0.0
  queued slow/busy-epoch@1.0.0
  queued slow/busy-reset@1.0.0
  queued slow/cut@1.0.0
  queued slow/flaky@1.0.0
  0
  [1]

Lasting ones stop only their own skill.

  $ for slug in down endless extra fine loop lost pending wrong-hash; do put bad $slug; done; put bad wrong-content github
  $ take clawhub:bad/ 2>&1 | grep -v ^failed
  skillvet: clawhub:bad/down@1.0.0: after 5 tries: the server answered 503: Unavailable
  skillvet: clawhub:bad/endless@1.0.0: the download passes the limit of 100 MB
  skillvet: clawhub:bad/extra@1.0.0: the download has extra.sh, which its file list lacks
  skillvet: clawhub:bad/loop@1.0.0: the request failed: Maximum (8) redirects followed
  skillvet: clawhub:bad/lost@1.0.0: the download lacks more.txt, which its file list has
  skillvet: clawhub:bad/pending@1.0.0: the server answered 423: The scan is pending
  skillvet: clawhub:bad/wrong-content: the repository's folder does not have the content hash that the hub gives
  skillvet: clawhub:bad/wrong-hash@1.0.0: SKILL.md does not have the hash that its file list gives
  queued bad/fine@1.0.0

The hub lists its card among a version's files, and that is no part of the release: a copy that its client installed is
the same content. Skills of one repository share one download of it, and a link there does not spoil the hash.

  $ cp -r hub/ann/notes/1.1.0 installed; echo 'A card.' >installed/skill-card.md; echo '{}' >installed/_meta.json
  $ skillvet review approve --owner ann --reason Known. --yes &>/dev/null; jq -n --arg path "$PWD/installed" '{sourcePath: $path}' | skillvet gate | jq -r .reason
  skillvet: ann/notes@1.1.0, approved by operator
  $ for slug in one two three; do put mono $slug github; done; ln -s more.txt hub/mono/two/github/link.txt; take clawhub:mono/; grep -c ^other requests
  queued mono/one@1.0.0
  queued mono/three@1.0.0
  queued mono/two@1.0.0
  1
  $ kill $server
