// Command kafka runs a throwaway Kafka broker for the examples, until Ctrl-C.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"syscall"

	"pfrun/internal/testenv/kafka"
)

func main() {
	address := flag.String("address", "127.0.0.1:9092", "where the broker listens")
	flag.Parse()
	if err := serve(*address); err != nil {
		log.Fatal(err)
	}
}

func serve(address string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	fmt.Println("Fetching and starting Kafka...")
	broker, err := kafka.Start(ctx, address)
	if err != nil {
		return err
	}
	fmt.Printf("Kafka is ready at %s. Ctrl-C stops it and deletes its topics.\n", broker.Address)
	<-ctx.Done()
	return broker.Close()
}
