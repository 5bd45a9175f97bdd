"""Writes a small warehouse as Parquet with pyarrow, then prints what hand-written SQL makes of it, a query a line."""

import json
import random
from datetime import date, timedelta
from decimal import Decimal

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

rng = random.Random(7)


def write(name, count, **columns):
    pq.write_table(pa.table({column: pa.array([make(i) for i in range(count)], kind) for column, (kind, make) in columns.items()}), f"{name}.parquet")
    duckdb.sql(f"CREATE VIEW {name} AS FROM '{name}.parquet'")


def key():
    return pa.int64(), lambda i: i


def reference(count):
    return pa.int64(), lambda _: rng.randrange(count)


def choice(*values):
    return pa.string(), lambda _: rng.choice(values)


def cents(most):
    return pa.decimal128(15, 2), lambda _: Decimal(rng.randrange(most)) / 100


def day():
    return pa.date32(), lambda _: date(2023, 1, 1) + timedelta(rng.randrange(730))


write("nations", 6, nation_id=key(), nation=(pa.string(), lambda i: f"N{i}"), region=(pa.string(), lambda i: ["east", "west"][i % 2]))
write("customers", 300, customer_id=key(), nation_id=reference(6), segment=choice("home", "trade"), balance=cents(900_000))
write("suppliers", 20, supplier_id=key(), nation_id=reference(6))
write("orders", 1500, order_id=key(), customer_id=reference(280), ordered=day())
write("items", 6000, order_id=reference(1500), supplier_id=reference(20), price=cents(9_000_000), discount=cents(11), shipped=day())

QUERIES = [
    """SELECT order_id, ordered, sum(price * (1 - discount)) AS revenue
       FROM customers JOIN orders USING (customer_id) JOIN items USING (order_id)
       WHERE segment = 'trade' AND ordered < DATE '2024-03-15' AND shipped > DATE '2024-03-15'
       GROUP BY ALL ORDER BY revenue DESC, order_id LIMIT 10""",
    """SELECT nation, year(ordered) AS year, sum(price * (1 - discount)) AS revenue, count(DISTINCT c.customer_id)
       FROM customers c, orders o, items i, suppliers s, nations n
       WHERE c.customer_id = o.customer_id AND i.order_id = o.order_id AND i.supplier_id = s.supplier_id
         AND c.nation_id = s.nation_id AND s.nation_id = n.nation_id AND region = 'east'
       GROUP BY ALL ORDER BY nation, year""",
    """SELECT nation, count(*), sum(balance) FROM customers c JOIN nations USING (nation_id)
       WHERE balance > (SELECT min(balance) + 500 FROM customers)
         AND NOT EXISTS (FROM orders o WHERE o.customer_id = c.customer_id
           AND EXISTS (FROM items i WHERE i.order_id = o.order_id AND shipped > ordered + 500))
       GROUP BY ALL ORDER BY nation""",
    """SELECT segment, month, spent, sum(spent) OVER (PARTITION BY segment ORDER BY month)
       FROM (SELECT segment, CAST(date_trunc('month', ordered) AS DATE) AS month, sum(price) AS spent
             FROM customers LEFT JOIN orders USING (customer_id) LEFT JOIN items USING (order_id) GROUP BY ALL)
       ORDER BY segment, month NULLS LAST""",
]
for query in QUERIES:
    print(json.dumps(duckdb.sql(query).fetchall(), default=str, separators=(",", ":")))
