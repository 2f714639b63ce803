  $ . "$TESTDIR/setup.sh"; export SKILLVET_USER=ann
  $ grant kept; skillvet backup copy >/dev/null; grant lost
  $ restore() { rm -r "$REGISTRY"; cp -a copy "$REGISTRY"; }

A release that a restore has lost can no longer be revoked, so it neither verifies nor runs.

  $ restore; skillvet trust add --force >/dev/null; plain verify skills/kept skills/lost; plain run lost -- true
  skills/kept: verified as ann/kept@1.0.0, approved by ann
  skills/lost: FAILED: ann/lost@1.0.0 is not in the registry's log, so it could not be revoked; a restore from a backup may have lost it
  skillvet: ann/lost@1.0.0 is not in the registry's log, so it could not be revoked; a restore from a backup may have lost it
  [125]

Other bytes under the same version are not taken for new signatures.

  $ skill lost 'Other bytes.'; publish lost; plain update lost; tail -1 skills/lost/SKILL.md
  skillvet: skills/lost: ann/lost@1.0.0 is not in the registry's log, so it could not be revoked; a restore from a backup may have lost it
  skillvet: skills/lost holds other content than the registry now publishes as ann/lost@1.0.0; move it away, or pass --force to replace it
  Say hello.
  $ plain update lost --force; tail -1 skills/lost/SKILL.md
  skillvet: skills/lost: ann/lost@1.0.0 is not in the registry's log, so it could not be revoked; a restore from a backup may have lost it
  ann/lost@1.0.0: replaced with the other content that is now 1.0.0
  Other bytes.

A server under which a backup is restored acknowledges nothing more, and stops.

  $ add_user adam --role admin; rm -r copy; skillvet backup copy >/dev/null; serve; restore
  $ by adam skillvet revoke ann/kept --reason Harmful. --yes &>/dev/null || echo refused; get nobody /healthz | grep -c '"ok"'
  refused
  0
  [1]
  $ await has_ended "$server"; grep -o 'registry.db was [^"]*' server.log | tail -1
  registry.db was deleted or replaced while it was open

So does one whose files are overwritten in place.

  $ : >server.log; serve; cp -a copy/. "$REGISTRY"; by adam skillvet revoke ann/kept --reason Harmful. --yes &>/dev/null || echo refused
  refused
  $ await has_ended "$server"; restore

`doctor` fails for a registry that could not do its work.

  $ broken() { restore; (cd "$REGISTRY"; eval "$1"); plain doctor >doctor.out; echo "$? $(grep -vE '^(ok|warning) |^ ' doctor.out | tr -s ' ')"; }
  $ broken true
  0 
  $ broken 'rm registry.db*'
  2 failed contents REGISTRY/registry.db is missing
  $ broken 'rm keys/registry.key'
  2 failed keys the secret key REGISTRY/keys/registry.key is missing
  $ broken ': >keys/registry.key'
  2 failed keys REGISTRY/keys/registry.key is not an Ed25519 private key in PEM form
  $ broken 'chmod 644 keys/reviewer-ann.key'
  2 failed keys others may read REGISTRY/keys/reviewer-ann.key; run: chmod 600 REGISTRY/keys/reviewer-ann.key
  $ broken 'echo "severities: [" >policy.yaml'
  2 failed policy the policy: REGISTRY/policy.yaml: line 2: did not find expected node content

`backup` fails for a copy that does not verify, and for a policy that it cannot read.

  $ restore; hash=$(sha256sum <kept/SKILL.md); echo more >>"$REGISTRY/objects/${hash:0:2}/${hash:2:62}"; plain backup damaged
  skillvet: the files of DIGEST are missing or damaged
  skillvet: ann/kept@1.0.0: the registry's copy of SKILL.md: damaged/objects/2e/8197f04d209ace805aa61156e46d0cec080b464ca56db3becd58c42f3653fa does not match its digest
  Copied the registry to damaged, with its secret keys. The copy is NOT whole, so keep your earlier backups.
  [1]
  $ restore; ln -s missing.yaml "$REGISTRY/policy.yaml"; plain backup partial; ls -d partial
  skillvet: the policy: REGISTRY/policy.yaml: No such file or directory
  ls: cannot access 'partial': No such file or directory
  [2]
