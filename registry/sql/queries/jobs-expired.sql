SELECT * FROM jobs WHERE lease_ends < unixepoch()
