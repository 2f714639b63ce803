SELECT 'the database: ' || quick_check FROM pragma_quick_check WHERE quick_check != 'ok'
UNION ALL
SELECT DISTINCT 'a row of ' || "table" || ' refers to one of ' || parent || ' that is not there' FROM pragma_foreign_key_check
UNION ALL
SELECT 'submission ' || id || ' is published without a release' FROM submissions
WHERE state = 'published' AND id NOT IN (SELECT submission FROM releases)
