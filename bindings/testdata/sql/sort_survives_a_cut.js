orders.sort("at").limit(10).filter(t => t.day.ge("2024-01-31")).select("id")
