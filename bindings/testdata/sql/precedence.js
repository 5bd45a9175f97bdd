orders.filter(t => t.qty.gt(1).or(t.qty.lt(-1)).and(t.country.ne("it's"))).select({ x: t => t.amount.sub(t.amount.sub(-1)).mul(2) })
