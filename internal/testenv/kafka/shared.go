package kafka

import (
	"context"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

// Shared is one broker for all the tests of a package, started by the first that needs it.
// The zero value is ready for use; TestMain closes it.
type Shared struct {
	once   sync.Once
	broker *Broker
	err    error
}

// Broker returns the broker.
func (s *Shared) Broker(t testing.TB) *Broker {
	t.Helper()
	s.once.Do(func() {
		ctx, cancel := context.WithTimeout(context.Background(), 3*patience)
		defer cancel()
		s.broker, s.err = Start(ctx, AnyPort)
	})
	require.NoError(t, s.err)
	return s.broker
}

// Close ends the broker, if it was started.
func (s *Shared) Close() error {
	if s.broker == nil {
		return nil
	}
	return s.broker.Close()
}
