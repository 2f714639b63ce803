SELECT submission, ticket FROM jobs WHERE lease_ends IS NULL ORDER BY turn, number LIMIT ?1
