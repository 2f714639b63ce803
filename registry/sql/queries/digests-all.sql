SELECT DISTINCT digest FROM submissions
