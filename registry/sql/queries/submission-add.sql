INSERT INTO submissions (id, owner, slug, version, digest, description, submitter, submitted, report, unverified, state)
VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, 'vetting')
