package main

// contestant is a way to do a work.
type contestant string

const (
	embedded contestant = "pfrun, embedded"
	flink    contestant = "pfrun, Flink"
	byHand   contestant = "SQL by hand"
	pyflink  contestant = "PyFlink"
	polars   contestant = "nodejs-polars"
)

// work is one task on one input. Each contestant's script knows the task by name.
type work struct {
	key, title string
	task       string
	rows       int
	parquet    bool
	ours       []contestant
	peers      []contestant
}

func works() []work {
	const thousand, half, five = 1000, 500_000, 5_000_000
	both, alone := []contestant{embedded, flink}, []contestant{embedded}
	peers := []contestant{pyflink, polars}
	return []work{
		{key: "small", title: "Group 1,000 JSON rows", task: "group", rows: thousand, ours: both, peers: peers},
		{key: "group", title: "Filter and group 5M JSON rows", task: "group", rows: five, ours: both, peers: peers},
		{key: "parquet", title: "The same from Parquet", task: "group", rows: five, parquet: true, ours: alone, peers: []contestant{polars}},
		{key: "collect", title: "Collect 500,000 rows of 5 columns", task: "collect", rows: half, ours: both, peers: peers},
		{key: "udf", title: "A script function on 5M JSON rows", task: "udf", rows: five, ours: both, peers: []contestant{pyflink}},
		{key: "copy", title: "5M JSON rows with times to Parquet", task: "copy", rows: five, ours: both, peers: []contestant{byHand}},
		{key: "memory-group-1", title: "Memory: group 2M rows", task: "group", rows: 2_000_000, ours: alone},
		{key: "memory-group-10", title: "Memory: group 20M rows", task: "group", rows: 20_000_000, ours: alone},
		{key: "memory-copy-1", title: "Memory: copy 2M rows", task: "copy", rows: 2_000_000, ours: alone},
		{key: "memory-copy-10", title: "Memory: copy 20M rows", task: "copy", rows: 20_000_000, ours: alone},
	}
}
