  $ . "$TESTDIR/setup.sh"; export SKILLVET_USER=ann SKILLVET_PASSPHRASE=phrase

A registry is its root key. Another's skill of the same name replaces nothing unasked, and gets no secret.

  $ grant keyed env:API_KEY; echo hunter2hunter2 | skillvet secret set API_KEY --skill keyed >/dev/null
  $ at_other() { SKILLVET_REGISTRY=$PWD/other "$@"; }; skill twin/keyed 'Another one.'
  $ at_other skillvet review approve "$(at_other json .id submit twin/keyed)" --reason Fine. --allow env:API_KEY >/dev/null
  $ at_other plain install keyed | tail -1; plain run keyed -- sh -c 'echo "[$API_KEY]"'
  skillvet: skills/keyed is from another registry; move it away, or pass --force to replace it
  [hunter2hunter2]
  $ at_other skillvet install keyed --dir others >/dev/null; at_other plain run keyed --dir others -- sh -c 'echo "[$API_KEY]"'
  []

It cannot take the first one's name by signing a key list that claims it.

  $ key_list() { sqlite3 "$1/registry.db" 'SELECT envelope FROM key_lists ORDER BY serial DESC LIMIT 1'; }
  $ claimed=$(key_list other | jq -r .payload | base64 -d | jq -c --argjson first "$(key_list "$REGISTRY" | jq -r .payload | base64 -d)" '.origin = $first.origin')
  $ type=application/vnd.skillvet.keys+json; printf 'DSSEv1 %d %s %d %s' ${#type} $type ${#claimed} "$claimed" >signed
  $ key_list other | jq -c --arg list "$claimed" --arg sig "$(openssl pkeyutl -sign -rawin -inkey other/keys/root.key -in signed | base64 -w0)" \
  >     '.payload = ($list | @base64) | .signatures[0].sig = $sig' >forged
  $ sqlite3 other/registry.db "DROP TRIGGER IF EXISTS key_lists_never_change; UPDATE key_lists SET envelope = cast(readfile('forged') AS TEXT) WHERE serial = (SELECT max(serial) FROM key_lists)"
  $ at_other plain install keyed --force
  skillvet: the key list claims to be another registry's: its origin is not that of the root key KEY
  [1]

An id stands for one name, version and content. A server that answers with another submission gets no signature,
whether or not the reviewer was shown the first.

  $ add_user ann; add_user bob; add_user rita --role reviewer; serve; skill honest; skill first; release ann first; skill wicked
  $ HONEST=$(by ann json .id submit honest); WICKED=$(by bob json .id submit wicked); LIAR=$(free_port)
  $ start liar python3 "$TESTDIR/../fixtures/liar.py" "$LIAR" "$URL" "$WICKED" "$HONEST" --both-ways; await listening "$LIAR"
  $ by rita plain review approve "$HONEST" --registry "http://127.0.0.1:$LIAR"
  skillvet: the registry gives bob/wicked@1.0.0 for the id ID, which stands for another name or other content
  [2]
  $ by rita plain review show "$HONEST" --registry "http://127.0.0.1:$LIAR" | head -1
  skillvet: the registry gives bob/wicked@1.0.0 for the id ID, which stands for another name or other content
  $ json '[.name, .state]' review list; by rita json '[.name, .state]' review approve "$HONEST"
  ["honest","in-review"]
  ["wicked","in-review"]
  ["honest","published"]

Nor does a reviewer sign for another root than the one that they pinned at that address.

  $ stop "$server"; mv "$REGISTRY" first-registry; add_user rita --role reviewer; THEIRS=$(json .id submit wicked); serve
  $ by rita plain review approve "$THEIRS"; json .state status "$THEIRS"
  skillvet: the root key of URL is not the one pinned for it; if you replaced that registry yourself, run `skillvet trust add --force`
  in-review
