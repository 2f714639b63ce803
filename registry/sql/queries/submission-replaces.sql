SELECT o.id FROM submissions s JOIN submissions o USING (owner, slug) JOIN audit a ON a.submission = o.id
WHERE s.id = ?1 AND o.state = 'superseded' AND a.action = 'supersede' AND a.reason = 'by ' || s.id
