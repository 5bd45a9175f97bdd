WITH pf_step_1 AS (
  SELECT
    CAST(NULLIF(SPLIT_INDEX(pf_row, '|', 0), '\N') AS BIGINT) AS `id`,
    CAST(JSON_VALUE(SPLIT_INDEX(pf_row, '|', 1), '$[0]') AS STRING) AS `name`,
    CASE WHEN JSON_VALUE(SPLIT_INDEX(pf_row, '|', 2), '$[0][0]') IS NOT NULL THEN CAST(JSON_QUERY(SPLIT_INDEX(pf_row, '|', 2), '$[0][1]' RETURNING ARRAY<STRING>) AS ARRAY<STRING>) END AS `tags`
  FROM (VALUES ('1|["a\u007cb"]|[["1",["x"]]]|
\N|["c"]|[["0",[]]]|')) AS pf_chunks(pf_chunk)
CROSS JOIN UNNEST(SPLIT(pf_chunk, CHR(10))) AS pf_rows(pf_row)
)
SELECT *
FROM pf_step_1
WHERE `id` > 0
