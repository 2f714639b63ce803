SELECT * FROM jobs WHERE submission = ?1
