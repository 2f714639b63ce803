-- Since a reviewer last decided on it.
SELECT count(*) FROM audit WHERE submission = ?1 AND actor = ?2 AND action = 'request'
  AND number > (SELECT max(number) FROM audit WHERE submission = ?1 AND action IN ('approve', 'amend'))
