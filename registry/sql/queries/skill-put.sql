INSERT INTO skills (owner, slug, version, digest, submission, description, published, alias, keeper)
SELECT owner, slug, version, digest, submission, description, published, alias, keeper
FROM release_summaries WHERE submission = ?1
ON CONFLICT (slug, owner) DO UPDATE SET version = excluded.version, digest = excluded.digest,
    submission = excluded.submission, description = excluded.description, published = excluded.published,
    alias = excluded.alias, keeper = excluded.keeper
