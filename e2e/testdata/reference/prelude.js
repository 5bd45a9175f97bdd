const { col, lit, DataType: T } = pf;
const schema = {
  id: T.int64(), qty: T.int32(), amount: T.float64(), price: T.decimal(10, 2), name: T.string(),
  paid: T.bool(), day: T.date(), at: T.timestamp(3), tags: T.list(T.string()),
  stock: T.map(T.string(), T.int64()), address: T.struct({ city: T.string(), zip: T.string() }),
};
const df = pf.from_records([
  [1, 2, 7.5, "3.75", "tea", true, "2024-01-31", "2024-01-31 10:15:00", ["hot"], new Map([["oslo", 4]]), { city: "Oslo", zip: "0150" }],
  [2, 1, 0.5, "0.50", "jam", false, "2024-02-01", "2024-02-01 08:00:00", ["new"], new Map([["rome", 9]]), { city: "Rome", zip: "00118" }],
], { schema });
const products = pf.from_records([{ name: "tea", origin: "Assam" }]);
