pf.from_records([{ id: 1, name: "a|b", tags: ["x"] }, { id: null, name: "c", tags: [] }]).filter(t => t.id.gt(0))
