// Command bench times pfrun beside its peers, as whole processes in one run, and checks that their answers agree.
//
//	go run ./bench [-runs 3] [-only regexp]
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"regexp"
)

func main() {
	runs := flag.Int("runs", 3, "timed runs of each contestant; the median counts")
	only := flag.String("only", "", "run only the works whose key matches this `regexp`")
	flag.Parse()
	log.SetFlags(0)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, max(1, *runs), *only)
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, runs int, only string) (err error) {
	selected, err := regexp.Compile(only)
	if err != nil {
		return err
	}
	site, err := newSite(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, site.close(ctx)) }()
	var results []result
	for _, w := range works() {
		if !selected.MatchString(w.key) {
			continue
		}
		measured, err := site.measure(ctx, w, runs)
		if err != nil {
			return fmt.Errorf("%s: %w", w.key, err)
		}
		results = append(results, measured)
	}
	fmt.Println(report(results))
	return nil
}
