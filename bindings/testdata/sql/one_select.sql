SELECT `id`, `price` * CAST(`qty` AS DECIMAL(10, 0)) AS `total`
FROM pf_source_1
WHERE `amount` > 0E0
  AND `country` = 'NO'
