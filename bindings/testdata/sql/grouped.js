orders.group_by("country").agg({ n: col("*").count(), qty: col("qty").sum(), mean: col("price").avg() }).filter(t => t.n.gt(1)).sort("n", { descending: true }).limit(3)
