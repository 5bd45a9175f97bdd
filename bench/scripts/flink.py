"""Each task prints its answer as JSON. PyFlink runs at its best: batch, all cores, object reuse, thread mode."""

import json
import os
import sys

from pyflink.table import DataTypes, EnvironmentSettings, Table, TableEnvironment
from pyflink.table.expressions import col
from pyflink.table.udf import udf


def read(path: str, parallelism: int) -> Table:
    env = TableEnvironment.create(EnvironmentSettings.in_batch_mode())
    config = env.get_config()
    config.set("parallelism.default", str(parallelism))
    config.set("table.exec.resource.default-parallelism", str(parallelism))
    config.set("pipeline.object-reuse", "true")
    config.set("python.execution-mode", "thread")
    quoted = path.replace("'", "''")
    env.execute_sql(
        "CREATE TABLE orders (id BIGINT, country STRING, name STRING, amount DOUBLE, `at` STRING) "
        f"WITH ('connector' = 'filesystem', 'path' = '{quoted}', 'format' = 'json')"
    )
    return env.from_path("orders")


def group(orders: Table) -> object:
    totals = orders.filter(col("amount") > 0).group_by(col("country")).select(col("country"), col("id").count, col("amount").sum)
    return sorted(list(row) for row in totals.execute().collect())


def collect(orders: Table) -> object:
    rows = list(orders.execute().collect())
    return [len(rows), len(rows[0])]


def apply_udf(orders: Table) -> object:
    score = udf(lambda name, amount: len(name.strip().lower()) * 2 + amount, result_type=DataTypes.DOUBLE())
    total = orders.select(score(col("name"), col("amount")).alias("score")).select(col("score").sum)
    return next(iter(total.execute().collect()))[0]


def main(task: str, path: str) -> None:
    small = os.path.getsize(path) < 1 << 20
    orders = read(path, 1 if small else os.cpu_count() or 1)
    print(json.dumps({"group": group, "collect": collect, "udf": apply_udf}[task](orders)))


main(sys.argv[1], sys.argv[2])
