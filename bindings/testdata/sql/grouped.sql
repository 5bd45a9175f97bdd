SELECT
  `country`,
  COUNT(*) AS `n`,
  SUM(CAST(`qty` AS BIGINT)) AS `qty`,
  AVG(CAST(`price` AS DOUBLE)) AS `mean`
FROM pf_source_1
GROUP BY `country`
HAVING COUNT(*) > 1
ORDER BY `n` DESC NULLS FIRST
LIMIT 3
