INSERT INTO submissions (id, owner, slug, version, digest, description, submitter, submitted, report, unverified,
                         keeper, granted, alias, state, queue)
VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, 'vetting', 'vetting')
