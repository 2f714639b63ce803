-- A lease that ends further off than any is given for, ?2, was given while the clock was ahead.
SELECT * FROM jobs WHERE (lease_ends < unixepoch() OR lease_ends > unixepoch() + ?2 + 60) AND submission = coalesce(?1, submission)
