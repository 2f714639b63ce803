INSERT INTO skills (owner, slug, version, digest, submission, description, published, alias, keeper, verdict, terms)
SELECT owner, slug, version, digest, submission, description, published, alias, keeper,
       (SELECT verdict FROM submissions s JOIN reports r ON r.hash = s.report WHERE s.id = ?1), ?2
FROM release_summaries WHERE submission = ?1
ON CONFLICT (slug, owner) DO UPDATE SET version = excluded.version, digest = excluded.digest,
    submission = excluded.submission, description = excluded.description, published = excluded.published,
    alias = excluded.alias, keeper = excluded.keeper, verdict = excluded.verdict, terms = excluded.terms
