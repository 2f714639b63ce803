SELECT * FROM jobs WHERE lease_ends < unixepoch() AND submission = coalesce(?1, submission)
