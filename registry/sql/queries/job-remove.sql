DELETE FROM jobs WHERE submission = ?1
