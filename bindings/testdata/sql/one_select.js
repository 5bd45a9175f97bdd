orders.filter(t => t.amount.gt(0)).with_column("total", t => t.price.mul(t.qty)).filter({ country: "NO" }).select("id", "total")
