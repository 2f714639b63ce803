SELECT position, entry FROM log_notes JOIN log_entries USING (position) WHERE position >= ?1 ORDER BY position LIMIT ?2
