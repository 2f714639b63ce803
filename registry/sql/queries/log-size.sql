SELECT max(position) + 1 FROM log_entries
