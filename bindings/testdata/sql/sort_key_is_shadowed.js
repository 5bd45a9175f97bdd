orders.sort("qty").select({ qty: col("amount") })
