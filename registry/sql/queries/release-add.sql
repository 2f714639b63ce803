INSERT INTO releases (owner, slug, version, digest, submission, published) VALUES (?1, ?2, ?3, ?4, ?5, ?6)
