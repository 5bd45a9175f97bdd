WITH pf_step_1 AS (
  SELECT `amount` AS `qty`, `qty` AS `__pf_order`
  FROM pf_source_1
)
SELECT `qty`
FROM pf_step_1
ORDER BY `__pf_order` NULLS LAST
