SELECT (`amount` - (`amount` - (-1E0))) * 2E0 AS `x`
FROM pf_source_1
WHERE (`qty` > 1 OR `qty` < (-1)) AND `country` <> 'it''s'
