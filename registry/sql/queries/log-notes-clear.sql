DELETE FROM log_notes
