-- An amendment answers requests for capabilities. It does not answer a rescan or a report of harm.
UPDATE submissions SET draft = NULL, claimant = NULL, queue = iif(EXISTS (
    SELECT 1 FROM audit WHERE submission = ?1 AND action IN ('report', 'rescan')
      AND number > (SELECT max(number) FROM audit WHERE submission = ?1 AND action = 'approve')), queue, state)
WHERE id = ?1
