package kafka

import (
	"context"
	"crypto/rand"
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
)

// patience only keeps a broken test from hanging.
const patience = 3 * time.Minute

// Topic is a topic of one test. Its methods fail that test on any error.
type Topic struct {
	Name string
	// Servers is the broker's address.
	Servers string

	t      testing.TB
	client *kgo.Client
}

// NewTopic creates a topic with a name of its own.
func (b *Broker) NewTopic(t testing.TB, partitions int32) *Topic {
	t.Helper()
	topic := &Topic{Name: "topic-" + rand.Text(), Servers: b.Address, t: t}
	topic.client = topic.connect()
	_, err := kadm.NewClient(topic.client).CreateTopic(topic.context(), partitions, 1, nil, topic.Name)
	require.NoError(t, err)
	return topic
}

// Produce appends values to one partition.
func (p *Topic) Produce(partition int32, values ...string) {
	p.t.Helper()
	p.produce(p.client, partition, values)
}

// ProduceAborted appends values to one partition in a transaction, and aborts it.
func (p *Topic) ProduceAborted(partition int32, values ...string) {
	p.t.Helper()
	client := p.connect(kgo.TransactionalID(rand.Text()))
	require.NoError(p.t, client.BeginTransaction())
	p.produce(client, partition, values)
	require.NoError(p.t, client.EndTransaction(p.context(), kgo.TryAbort))
}

func (p *Topic) produce(client *kgo.Client, partition int32, values []string) {
	records := make([]*kgo.Record, len(values))
	for i, value := range values {
		records[i] = &kgo.Record{Topic: p.Name, Partition: partition, Value: []byte(value)}
	}
	require.NoError(p.t, client.ProduceSync(p.context(), records...).FirstErr())
}

// Records waits until the topic has at least n committed records, and returns those read by then.
func (p *Topic) Records(n int) []*kgo.Record {
	p.t.Helper()
	client := p.connect(kgo.ConsumeTopics(p.Name), kgo.FetchIsolationLevel(kgo.ReadCommitted()), kgo.FetchMaxWait(200*time.Millisecond))
	defer client.Close()
	var records []*kgo.Record
	for ctx := p.context(); len(records) < n; {
		fetches := client.PollFetches(ctx)
		require.NoError(p.t, fetches.Err(), "after %d of %d records", len(records), n)
		records = append(records, fetches.Records()...)
	}
	return records
}

// Values is Records, with each record's value as text.
func (p *Topic) Values(n int) []string {
	p.t.Helper()
	var values []string
	for _, record := range p.Records(n) {
		values = append(values, string(record.Value))
	}
	return values
}

// Committed sums the offsets that a consumer group has committed in the topic.
func (p *Topic) Committed(group string) (sum int64) {
	p.t.Helper()
	offsets, err := kadm.NewClient(p.client).FetchOffsets(p.context(), group)
	if !errors.Is(err, kerr.GroupIDNotFound) {
		require.NoError(p.t, err)
	}
	for _, offset := range offsets[p.Name] {
		sum += offset.At
	}
	return sum
}

func (p *Topic) connect(options ...kgo.Opt) *kgo.Client {
	client, err := kgo.NewClient(append(options,
		kgo.SeedBrokers(p.Servers), kgo.RecordPartitioner(kgo.ManualPartitioner()), kgo.MetadataMinAge(100*time.Millisecond))...)
	require.NoError(p.t, err)
	p.t.Cleanup(client.Close)
	return client
}

func (p *Topic) context() context.Context {
	ctx, cancel := context.WithTimeout(p.t.Context(), patience)
	p.t.Cleanup(cancel)
	return ctx
}
