//go:build cgo

package runtime_test

import (
	"context"
	"errors"
	"log"
	"os"

	"pfrun/runtime"
)

// A Go program gives a script a value of its own, and runs it.
func Example() {
	rt, err := runtime.New(runtime.Options{Stdout: os.Stdout})
	if err != nil {
		log.Fatal(err)
	}
	_ = rt.Set("threshold", 10)
	err = rt.RunCode(context.Background(), "orders.ts", `
		const orders = pf.from_records([{ id: 1, amount: 5 }, { id: 2, amount: 20 }]);
		console.log(orders.filter(t => t.amount.gt(threshold)).collect());`)
	if err := errors.Join(err, rt.Close()); err != nil {
		log.Fatal(err)
	}
	// Output: [ { id: 2, amount: 20 } ]
}
