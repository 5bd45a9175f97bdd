//go:build cgo

package duck

import (
	"math/big"
	"unsafe"

	capi "github.com/duckdb/duckdb-go-bindings"
)

// The C structs that vectors hold, mirrored so that a cell costs no call into C.
type (
	listEntry struct{ offset, length uint64 }
	interval  struct {
		months, days int32
		micros       int64
	}
	hugeint struct {
		lower uint64
		upper int64
	}
	// text holds up to 12 bytes in place, and otherwise the first four and a pointer to all.
	text struct {
		length  uint32
		inlined [12]byte
	}
)

func (t *text) bytes() []byte {
	if int(t.length) <= len(t.inlined) {
		return t.inlined[:t.length]
	}
	return unsafe.Slice(*(**byte)(unsafe.Pointer(&t.inlined[4])), t.length)
}

func (h hugeint) big() *big.Int {
	n := big.NewInt(h.upper)
	return n.Lsh(n, 64).Add(n, new(big.Int).SetUint64(h.lower))
}

func hugeintOf(n *big.Int) hugeint {
	upper := new(big.Int).Rsh(n, 64)
	lower := new(big.Int).Sub(n, new(big.Int).Lsh(upper, 64))
	return hugeint{lower: lower.Uint64(), upper: upper.Int64()}
}

// cell points at the i-th value of a vector's data.
func cell[T any](data unsafe.Pointer, i int) *T {
	var zero T
	return (*T)(unsafe.Add(data, uintptr(i)*unsafe.Sizeof(zero)))
}

// storage is what a vector's type says about its cells.
type storage struct {
	id capi.Type
	// digits is the integer type that holds a decimal.
	digits capi.Type
	scale  int32
	fields []string
}

func storageOf(vector capi.Vector) storage {
	logical := capi.VectorGetColumnType(vector)
	defer capi.DestroyLogicalType(&logical)
	s := storage{id: capi.GetTypeId(logical)}
	switch s.id {
	case capi.TypeDecimal:
		s.digits, s.scale = capi.DecimalInternalType(logical), int32(capi.DecimalScale(logical))
	case capi.TypeStruct:
		for i := range capi.StructTypeChildCount(logical) {
			s.fields = append(s.fields, capi.StructTypeChildName(logical, i))
		}
	}
	return s
}
