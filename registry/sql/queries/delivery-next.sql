-- The oldest that is due. A submission is announced once it has a verdict.
SELECT d.number, d.event, d.tries, w.name AS webhook, w.url, w.secret, a.time, a.actor, a.action, a.reason, a.submission,
       s.owner || '/' || s.slug || '@' || s.version AS skill, s.verdict, s.alias
FROM webhooks w
CROSS JOIN deliveries d ON d.webhook = w.name
CROSS JOIN audit a ON a.number = d.audit
CROSS JOIN submission_summaries s ON s.id = a.submission
WHERE w.next_try <= unixepoch() AND s.state <> 'vetting'
ORDER BY w.next_try, w.name, d.number LIMIT 1
