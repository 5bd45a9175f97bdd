package sqlgen

import (
	"encoding/base64"
	"fmt"
	"strconv"
	"strings"
	"time"

	"pfrun/dataframe"
)

// Literal spells a value that fits the type.
func (d *DuckDB) Literal(v dataframe.Value, t dataframe.Type) dataframe.SQL {
	switch v := v.(type) {
	case nil:
		return d.cast("NULL", t)
	case bool:
		return atom("%s", strings.ToUpper(strconv.FormatBool(v)))
	case int64:
		digits := strconv.FormatInt(v, 10)
		sql := d.cast(digits, t)
		sql.Untyped = signed(digits)
		return sql
	case string:
		return atom("%s", duckText(v))
	case []byte:
		return atom("from_base64('%s')", base64.StdEncoding.EncodeToString(v))
	case dataframe.WallClock:
		return d.Literal(v.In(d.zone), t)
	case time.Time:
		if t.Is(dataframe.TimestampLTZ) {
			return d.cast("'"+dataframe.Display(v)+"+00'", t)
		}
	case dataframe.IntervalValue:
		// Hours, as DuckDB's days follow the calendar across a change of clocks.
		if t.Is(dataframe.MonthInterval) {
			return atom("to_months(%d)", v.Months)
		}
		return atom("to_microseconds(%d)", v.Millis*1000)
	case []dataframe.Value:
		return d.cast(d.list(v, *t.Elem), t)
	case dataframe.MapValue:
		keys, values := unzip(v)
		return d.cast(fmt.Sprintf("map(%s, %s)", d.list(keys, *t.Key), d.list(values, *t.Elem)), t)
	case dataframe.RowValue:
		return d.cast(packStruct(t.Fields, generatedName, func(i int, f dataframe.Field) string {
			return d.Literal(v.Values[i], f.Type).Text
		}), t)
	}
	return d.cast("'"+dataframe.Display(v)+"'", t)
}

func (d *DuckDB) cast(text string, t dataframe.Type) dataframe.SQL {
	return atom("CAST(%s AS %s)", text, d.TypeName(t))
}

func (d *DuckDB) list(items []dataframe.Value, elem dataframe.Type) string {
	return "[" + commas(items, func(_ int, item dataframe.Value) string { return d.Literal(item, elem).Text }) + "]"
}

// duckText writes a string constant. A statement is a C string, which a NUL would end.
func duckText(text string) string {
	if !strings.Contains(text, "\x00") {
		return dataframe.QuoteText(text)
	}
	return "decode(from_base64('" + base64.StdEncoding.EncodeToString([]byte(text)) + "'))"
}

// A naming gives the identifier of a field.
type naming func(i int, f dataframe.Field) string

func generatedName(i int, _ dataframe.Field) string { return fieldName(i) }

// ownName is the name that a file has for a field.
func ownName(_ int, f dataframe.Field) string {
	return `"` + strings.ReplaceAll(f.Name, `"`, `""`) + `"`
}

func packStruct(fields dataframe.Schema, name naming, value func(int, dataframe.Field) string) string {
	return "struct_pack(" + commas(fields, func(i int, f dataframe.Field) string { return name(i, f) + " := " + value(i, f) }) + ")"
}

// renaming rebuilds a value with other names for its fields, as DuckDB casts structs by name.
type renaming struct {
	from, to naming
	leaf     func(value string, t dataframe.Type) string
}

func (r renaming) apply(value string, t dataframe.Type) string {
	switch t.Kind {
	case dataframe.Row:
		return unlessNull(value, packStruct(t.Fields, r.to, func(i int, f dataframe.Field) string {
			return r.apply("("+value+")."+r.from(i, f), f.Type)
		}))
	case dataframe.Array:
		return eachItem(value, r.apply("pf_item", *t.Elem))
	case dataframe.Map:
		return mapOf(value, r.apply("(pf_item).key", *t.Key), r.apply("(pf_item).value", *t.Elem))
	}
	return r.leaf(value, t)
}

func unlessNull(value, result string) string {
	return "CASE WHEN " + value + " IS NOT NULL THEN " + result + " END"
}

// eachItem maps a list with an expression of pf_item.
func eachItem(list, item string) string {
	if item == "pf_item" {
		return list
	}
	return "list_transform(" + list + ", lambda pf_item: " + item + ")"
}

// mapOf rebuilds a map with expressions of its entry, pf_item.
func mapOf(source, key, value string) string {
	return "map_from_entries(" + eachItem("map_entries("+source+")", "row("+key+", "+value+")") + ")"
}
