SELECT count(*) - count(lease_ends) AS waiting, count(lease_ends) AS running FROM jobs
