package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"
)

// input returns the path of a work's data, which is generated once.
func (s *site) input(ctx context.Context, w work) (string, error) {
	lines := filepath.Join(s.cache, fmt.Sprintf("orders-%d.jsonl", w.rows))
	if err := once(lines, func() error { return generate(lines, w.rows) }); err != nil || !w.parquet {
		return lines, err
	}
	// The peer writes the Parquet, so that the file cannot favour pfrun.
	parquet := lines + ".parquet"
	return parquet, once(parquet, func() error {
		cmd, err := s.command(ctx, polars, "copy", lines, parquet)
		if err != nil {
			return err
		}
		return quietly(cmd)
	})
}

// generate writes seeded orders. Amounts are multiples of 0.25, so that sums are exact in any order.
func generate(path string, rows int) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	out := bufio.NewWriterSize(file, 1<<20)
	random := rand.New(rand.NewPCG(1, 2))
	countries := []string{"BR", "CA", "DE", "ES", "FR", "IN", "JP", "KE", "NO", "US"}
	start := time.Date(2025, 1, 1, 0, 0, 0, 0, time.UTC)
	for id := range rows {
		at := start.Add(time.Duration(id) * 997 * time.Millisecond).Format("2006-01-02 15:04:05.000")
		_, _ = fmt.Fprintf(out, `{"id":%d,"country":%q,"name":" Customer %d ","amount":%.2f,"at":%q}`+"\n", // Flush reports the error
			id, countries[random.IntN(len(countries))], random.IntN(100_000), float64(random.IntN(4400)-400)/4, at)
	}
	return errors.Join(out.Flush(), file.Close())
}
