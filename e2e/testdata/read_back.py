"""Prints the one row of a Parquet and a JSON directory as pyarrow, pandas and DuckDB read it."""

import duckdb
import pandas as pd
import pyarrow.parquet as pq

COLUMNS = ["n", "price", "wall", "instant", "day", "tags"]


def show(values: list[object]) -> None:
    # Flink does not mark an instant as UTC, though it stores it so.
    print("|".join(str(value).replace("+00:00", "").replace("+00", "") for value in values))


show([pq.read_table("parquet").to_pylist()[0][name] for name in COLUMNS])
show([pd.read_parquet("parquet", dtype_backend="pyarrow").iloc[0][name] for name in COLUMNS])
duckdb.sql("SET TimeZone = 'UTC'")
as_text = ", ".join(f"{name}::VARCHAR" for name in COLUMNS)
show(duckdb.sql(f"SELECT {as_text} FROM read_parquet('parquet/part-*')").fetchall()[0])
types = "n: 'BIGINT', price: 'DECIMAL(10, 2)', wall: 'TIMESTAMP', instant: 'TIMESTAMPTZ', day: 'DATE', tags: 'INT[]'"
show(duckdb.sql(f"SELECT {as_text} FROM read_json('json/part-*', columns = {{{types}}})").fetchall()[0])
