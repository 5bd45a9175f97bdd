package main

import (
	"fmt"
	"strings"

	"github.com/jedib0t/go-pretty/v6/table"
)

// report is a Markdown table. A ratio is the peer's time over pfrun's, so above 1 pfrun is faster.
func report(results []result) string {
	rows := table.NewWriter()
	rows.AppendHeader(table.Row{"Work", "Run by", "Time", "Peak memory", "Peers: time, and how many times faster pfrun is"})
	for _, r := range results {
		for _, ours := range r.ours {
			cost := r.medians[ours]
			var ratios []string
			for _, peer := range r.peers {
				if ours == flink && peer == polars {
					continue
				}
				theirs := r.medians[peer].elapsed.Seconds()
				ratios = append(ratios, fmt.Sprintf("%s %.3f s, **%.1fx**", peer, theirs, theirs/cost.elapsed.Seconds()))
			}
			memory := ""
			if ours == embedded && cost.peakBytes > 0 {
				memory = fmt.Sprintf("%d MB", cost.peakBytes>>20)
			}
			rows.AppendRow(table.Row{r.title, ours, fmt.Sprintf("%.3f s", cost.elapsed.Seconds()), memory, strings.Join(ratios, "; ")})
		}
	}
	return rows.RenderMarkdown()
}
