  $ . "$TESTDIR/setup.sh"; export SKILLVET_USER=ann; DATA=$HOME/.local/share/skillvet
  $ grant keyed env:API_KEY; grant other env:API_KEY; grant plain
  $ echo hunter2hunter2 | plain secret set API_KEY --skill keyed
  skillvet: the vault needs a passphrase; use a terminal, or set SKILLVET_PASSPHRASE, or pass --key-file
  [2]
  $ export SKILLVET_PASSPHRASE=café; printf '\xef\xbb\xbfhunter2hunter2\r\n' | plain secret set API_KEY --skill keyed
  Stored API_KEY for ann/keyed
  $ echo unapproved-value | plain secret set API_KEY --skill plain; plain secret set API_KEY=oops --skill keyed; plain secret set A --skill absent </dev/null
  skillvet: warning: env:API_KEY is not approved for ann/plain, so no run will get it
  Stored API_KEY for ann/plain
  skillvet: a secret is named as its variable is, and its value comes from standard input (see `skillvet secret set --help`)
  skillvet: absent is not installed in skills: absent is not published in REGISTRY
  [2]
  $ SKILLVET_PASSPHRASE='' plain secret list
  API_KEY                     ann/keyed                       DATE
  API_KEY                     ann/plain                       DATE

A secret reaches that skill alone, if it was approved, as a variable, and is on no command line or disk.

  $ for name in keyed other plain; do API_KEY=ambient plain run $name -- sh -c 'echo "[$API_KEY$SKILLVET_PASSPHRASE]"'; done
  [hunter2hunter2]
  [ambient]
  skillvet: denied env:API_KEY; the secret stays in the vault
  []
  $ start held skillvet run keyed -- sleep 2345; await pgrep -xf 'sleep 2345' >/dev/null; pgrep -cf 'hunter2h[u]nter2'; stop "$held"
  0
  $ ID=$(skillvet run keyed --detach -- sh -c 'printf "a ${API_KEY%2}"; sleep 0.2; echo 2 b; printf "$API_KEY" | base64; exit 3' 2>/dev/null)
  $ is_done() { [ "$(json .state schedule list)" = done ]; }; await is_done; plain schedule logs "$ID"
  --- DATE
  a <secret> b
  <secret>=
  skillvet: exit 3
  $ grep -rlE 'hunter2|unapproved-value' home
  [1]

A wrong key, or a value moved to another skill, opens nothing and changes nothing. A run that needs no secret needs no key.

  $ cp "$DATA/vault/vault.json" before; echo x | SKILLVET_PASSPHRASE=wrong plain secret set B --skill keyed; cmp before "$DATA/vault/vault.json"
  skillvet: that passphrase does not open the vault
  $ SKILLVET_PASSPHRASE=wrong plain run keyed -- true; SKILLVET_PASSPHRASE=wrong plain run other -- true
  skillvet: that passphrase does not open the vault
  $ sed -i 's|ann/keyed|ann/other|' "$DATA/vault/vault.json"; plain run other -- true
  skillvet: the entry for API_KEY in the vault home/.local/share/skillvet/vault/vault.json is damaged
  [125]
  $ head -c 99 before >"$DATA/vault/vault.json"; echo x | plain secret set B; jq '.format = 3' before >"$DATA/vault/vault.json"; plain secret list
  skillvet: the vault home/.local/share/skillvet/vault/vault.json is damaged
  skillvet: the vault home/.local/share/skillvet/vault/vault.json is from a newer skillvet
  [2]
  $ cp before "$DATA/vault/vault.json"

A key file is the passphrase as any editor saves it. After a rekey only the new key works.

  $ skillvet workspace create w >/dev/null; echo first | skillvet workspace put w - a.txt >/dev/null
  $ printf 'cafe\xcc\x81\r\n' >old.key; plain run keyed --key-file old.key -- true; chmod 600 old.key; plain run keyed --key-file old.key -- true
  skillvet: others may read old.key; run chmod 600 on it
  $ plain secret rekey; SKILLVET_NEW_PASSPHRASE=new plain secret rekey; plain workspace get w a.txt
  skillvet: the new key is typed at a terminal, or comes from SKILLVET_NEW_PASSPHRASE or --new-key-file (see `skillvet secret rekey --help`)
  The vault has its new key.
  skillvet: that passphrase does not open the vault
  [2]
  $ export SKILLVET_PASSPHRASE=new; plain workspace get w a.txt; plain run keyed -- sh -c 'echo $API_KEY'
  first
  hunter2hunter2
  $ plain secret remove API_KEY --skill keyed; plain run keyed -- sh -c 'echo "[$API_KEY]"'
  Removed API_KEY
  []

A workspace is read-only without --write. Nothing of it is on disk in the clear.

  $ work() { plain run other --workspace w --write -- sh -c "cd /workspace; $1"; }
  $ plain run other --workspace w -- sh -c 'cat /workspace/a.txt; echo no >/workspace/a.txt'
  first
  skillvet: denied write:/workspace/a.txt; that needs --write
  sh: 1: cannot create /workspace/a.txt: Read-only file system
  [2]
  $ work 'mkdir sub; echo confidential >sub/hush; rm a.txt'; plain workspace list w; plain workspace history w; plain workspace get w a.txt --revision 1
          13  sub/hush
     1  DATE  put: a.txt
     2  DATE  run ann/other: a.txt (deleted), sub/hush
  first
  $ grep -rlE 'confidential|hush' "$DATA/workspaces"; find "$DATA/workspaces" -name '*hush*'

Links and special files are left out, and a run that is stopped changes nothing.

  $ echo private >home/private; work "ln -s $HOME/private link; ln -s / root; echo ok >$(printf 'bad\033name'); echo ok >good"
  skillvet: left out bad<U+001B>name: a workspace keeps only plain files with usable names, and no .git
  skillvet: left out link: a workspace keeps only plain files with usable names, and no .git
  skillvet: left out root: a workspace keeps only plain files with usable names, and no .git
  $ plain run other --workspace w --write --timeout 1s -- sh -c 'echo half >/workspace/good; sleep 9'; plain workspace get w good
  skillvet: stopped, and the workspace is unchanged: it passed its --timeout of 1 s
  ok

When two change one file, both versions are kept.

  $ mkfifo go; skillvet run other --workspace w --write -- sh -c 'echo ready; read x; cd /workspace; echo slow >good; echo slow >only' <go >slow.log 2>&1 &
  $ exec 3>go; await grep -q ready slow.log; work 'echo quick >good'; echo >&3; wait $!; exec 3>&-; sed -E 's/-[0-9a-f]{8}/-ID/' slow.log
  ready
  skillvet: conflict: good was changed twice; the other version is good.conflict-ID
  $ plain workspace sync w folder; (cd folder; grep -r . | sed -E 's/-[0-9a-f]{8}/-ID/' | sort)
  Revision 5: 0 changes stored, 4 received
  good.conflict-ID:slow
  good:quick
  only:slow
  sub/hush:confidential

Sync goes both ways, follows no link, and takes an empty folder for a new one.

  $ rm folder/good.conflict-* folder/only; echo mine >folder/good; echo new >folder/new; work 'echo theirs >good; rm -r sub; echo run >made'
  $ plain workspace sync w folder | sed -E 's/-[0-9a-f]{8}/-ID/'; (cd folder; grep -r . | sed -E 's/-[0-9a-f]{8}/-ID/' | sort); plain workspace sync w folder
  conflict: good was changed twice; the other version is good.conflict-ID
  Revision 7: 4 changes stored, 4 received
  good.conflict-ID:mine
  good:theirs
  made:run
  new:new
  Revision 7: 0 changes stored
  $ mkdir elsewhere; ln -s ../elsewhere folder/dir; work 'mkdir dir; echo x >dir/f'; plain workspace sync w folder; ls elsewhere
  skillvet: folder/dir/f: opening dir: Too many levels of symbolic links
  $ rm -r folder; plain workspace sync w folder
  Revision 8: 0 changes stored, 5 received

Git's own files travel neither way, and a run that a signal ends commits nothing.

  $ mkdir folder/.git; echo mine >folder/.git/config; work 'mkdir .git; echo run >.git/config; touch .skillvet-sync'; plain workspace sync w folder; cat folder/.git/config; rm -r folder/.git
  skillvet: left out .git: a workspace keeps only plain files with usable names, and no .git
  skillvet: left out .skillvet-sync: a workspace keeps only plain files with usable names, and no .git
  left out .git: a workspace keeps only plain files with usable names, and no .git
  Revision 8: 0 changes stored
  mine
  $ start half skillvet run "$(ls skills | head -1)" --workspace w --write -- sh -c 'echo half >/workspace/new; echo ready; sleep 30'; await grep -q ready half.log; stop "$half"; tail -1 half.log; work 'cat new'
  skillvet: it was stopped, so the workspace is unchanged
  new

A change to one file stores that file and a list. Damage is named, and overwrites nothing.

  $ objects() { ls -Sr "$DATA/workspaces/w/objects"; }; objects >before; work 'echo changed >new'; objects | grep -cvFf before; CHANGED=$(objects | grep -m1 -vFf before)
  2
  $ echo >>"$DATA/workspaces/w/objects/$CHANGED"; work true | sed "s/$CHANGED/ID/"; plain workspace sync w folder | cut -c-60; cat folder/new
  skillvet: new: the workspace w is damaged: home/.local/share/skillvet/workspaces/w/objects/ID does not decrypt
  skillvet: folder/new: new: the workspace w is damaged: home/
  new
  $ echo changed | plain workspace put w - new; work 'cat new'
  Revision 9: 0 changes stored
  changed
  $ plain workspace create w; plain workspace create ../w; echo x | plain workspace put w - ../x; plain workspace delete w; plain workspace list; work true
  skillvet: there is a workspace w already
  skillvet: '../w' is not a name: use small letters, digits, dots and hyphens (see `skillvet workspace create --help`)
  skillvet: the path '../x' climbs out of its folder
  Deleted the workspace w
  skillvet: there is no workspace 'w'; `skillvet workspace create w` makes it
  [125]

No spelling of --skill reaches a workspace's key.

  $ skillvet workspace create kept >/dev/null; skillvet secret remove kept --skill @ 2>&1 | cut -c-33
  skillvet: there is no secret kept

However many files a workspace has, a small change stores little. Older revisions go on request.

  $ mkdir -p big/{1..20}; for n in $(seq 2000); do echo $n >big/$((n % 20 + 1))/file-$n; done; skillvet workspace create big >/dev/null; skillvet workspace sync big big >/dev/null
  $ size() { cat $(find "$DATA/workspaces/big" -type f) | wc -c; }; was=$(size); echo x | skillvet workspace put big - 1/file-20 >/dev/null; echo $(($(size) - was < 30000))
  1
  $ echo y | skillvet workspace put big - 1/file-20 >/dev/null; was=$(size); plain workspace prune big --keep 1 | sed -E 's/[0-9.]+ [kK]?B/SIZE/'; echo $(($(size) < was)); json .revision workspace history big
  Deleted 1 revision, which freed SIZE
  1
  1
  3
  $ plain workspace get big 1/file-20 --revision 2; skillvet workspace get big 1/file-20; echo mine >big/2/file-1; plain workspace sync big big; cat big/1/file-20
  skillvet: the workspace big has no revision 2
  y
  Revision 4: 1 change stored, 1 received
  y
