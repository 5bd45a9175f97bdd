WITH pf_step_1 AS (
  SELECT *
  FROM pf_source_1
  ORDER BY `at` NULLS LAST
  LIMIT 10
)
SELECT `id`
FROM pf_step_1
WHERE `day` >= DATE '2024-01-31'
ORDER BY `at` NULLS LAST
