  $ command -v cosign >/dev/null || exit 80
  $ . "$TESTDIR/setup.sh"
  $ skill notes; as author skillvet submit notes >/dev/null; as reviewer skillvet review approve $(json .id review list) >/dev/null
  $ skillvet install notes >/dev/null; cd skills/notes
  $ check() {
  >     cosign verify-blob-attestation --key "$1" --insecure-ignore-tlog --type urn:skillvet:release:v1 \
  >         --signature .skillvet/attestation.json .skillvet/SHA256SUMS &>/dev/null && echo accepted || echo refused
  > }

Stock cosign accepts the registry's signature and the reviewer's, and no other key or listing.

  $ skillvet key export registry >~/registry.pub; skillvet key export reviewer >~/reviewer.pub; skillvet key export >~/root.pub
  $ check ~/registry.pub; check ~/reviewer.pub; check ~/root.pub
  accepted
  accepted
  refused
  $ echo >>.skillvet/SHA256SUMS; check ~/registry.pub
  refused
