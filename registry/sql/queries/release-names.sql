SELECT DISTINCT owner, slug FROM releases
