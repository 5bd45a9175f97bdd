"""Writes Parquet files as pyarrow, pandas and DuckDB do, into the current directory."""

import datetime as dt
import os
from decimal import Decimal

import duckdb
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

EARLY = dt.datetime(1955, 3, 4, 5, 6, 7, 123456)
LATE = dt.datetime(2025, 3, 4, 5, 6, 7, 999999)


def write(path: str, **columns: pa.Array) -> None:
    os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
    pq.write_table(pa.table(columns), path)


write(
    "times",
    ms=pa.array([EARLY.replace(microsecond=123000), None], pa.timestamp("ms")),
    us=pa.array([EARLY, LATE], pa.timestamp("us")),
    late=pa.array([LATE, None], pa.timestamp("us", "UTC")),
    ns=pa.array([-1, 1999], pa.timestamp("ns")),
    zoned=pa.array([-1, 1999], pa.timestamp("ns", "Europe/Oslo")),
    tiny=pa.array([999, 1999], pa.timestamp("ns")),
    clock=pa.array([dt.time(5, 6, 7), None], pa.time64("us")),
)
write(
    "numbers",
    small=pa.array([1, -2], pa.int32()),
    big=pa.array([3, 2**40], pa.int64()),
    price=pa.array([Decimal("12.34"), Decimal("-0.05")], pa.decimal128(9, 2)),
    u32=pa.array([4294967295, 1], pa.uint32()),
    u64=pa.array([2**64 - 1, 1], pa.uint64()),
    single=pa.array([0.5, 1.9], pa.float32()),
    none=pa.array([None, None]),
    Mixed=pa.array(["2025-03-04T05:06:07Z", None]),
)
point = pa.struct([("x", pa.int32()), ("skipped", pa.string()), ("at", pa.timestamp("us"))])
item = pa.struct([("qty", pa.int32()), ("price", pa.decimal128(9, 2))])
write(
    "nested",
    point=pa.array([{"x": 1, "skipped": "s", "at": EARLY}, None], point),
    items=pa.array([[{"qty": 1, "price": Decimal("1.25")}], []], pa.list_(item)),
    stock=pa.array([[("a", 1)], None], pa.map_(pa.string(), pa.int32())),
)
write("evolved/a", id=pa.array([1], pa.int32()), price=pa.array([Decimal("1.5")], pa.decimal128(4, 1)))
write("evolved/b (1)", price=pa.array([Decimal("2.25")], pa.decimal128(20, 2)), id=pa.array([2], pa.int64()), note=pa.array(["new"]))
write("evolved/c", id=pa.array([], pa.string()))

pd.DataFrame(
    {"n": [1, None], "day": pd.to_datetime(["2025-03-04", "1955-03-04"]), "kind": pd.Categorical(["a", "b"]), "k": ["é x", None]}
).to_parquet("pandas", partition_cols=["k"])

duckdb.sql(
    """COPY (SELECT 12.34::DECIMAL(9, 2) AS a, 12.34::DECIMAL(18, 3) AS b, 12.34::DECIMAL(30, 2) AS c, 200::UTINYINT AS d,
                    TIMESTAMPTZ '1955-03-04 05:06:07.123456+00' AS e, [1, NULL] AS f, DATE '2025-03-04' AS day)
       TO 'duckdb' (FORMAT parquet, PARTITION_BY (day))"""
)
