orders.agg({ total: col("id").add(1).sum() })
