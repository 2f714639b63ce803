INSERT INTO releases (owner, slug, version, digest, submission, attestation, published)
VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
