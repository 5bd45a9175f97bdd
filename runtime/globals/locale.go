package globals

import (
	"cmp"
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/dop251/goja"
	"golang.org/x/text/collate"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"
)

// installLocales replaces the methods whose locale and options goja silently ignores.
// What the replacements cannot honour, they refuse.
func installLocales(vm *goja.Runtime) {
	prototype := func(class string) *goja.Object { return builtIn(vm, class).Get("prototype").ToObject(vm) }
	locales := &locales{vm: vm, collators: map[collation]*collate.Collator{}}
	Define(prototype("Number"), "toLocaleString", vm.ToValue(locales.formatNumber))
	Define(prototype("BigInt"), "toLocaleString", vm.ToValue(locales.formatNumber))
	Define(prototype("String"), "localeCompare", vm.ToValue(locales.compare))
	date := prototype("Date")
	for _, name := range []string{"toLocaleString", "toLocaleDateString", "toLocaleTimeString"} {
		original, _ := goja.AssertFunction(date.Get(name))
		Define(date, name, vm.ToValue(func(call goja.FunctionCall) goja.Value {
			if !goja.IsUndefined(call.Argument(0)) || !goja.IsUndefined(call.Argument(1)) {
				panic(vm.NewTypeError("a Date's %s takes no locale or options in pfrun: use toISOString, or a date package", name))
			}
			return Must(original(call.This))
		}))
	}
}

type collation struct {
	locale      string
	sensitivity string
	numeric     bool
}

type locales struct {
	vm        *goja.Runtime
	collators map[collation]*collate.Collator
}

func (l *locales) tag(locale goja.Value) language.Tag {
	if goja.IsUndefined(locale) {
		return language.AmericanEnglish
	}
	tag, err := language.Parse(locale.String())
	if err != nil {
		panic(l.vm.NewTypeError("%q is not a locale such as en-US", locale.String()))
	}
	return tag
}

func (l *locales) options(value goja.Value, supported ...string) map[string]goja.Value {
	options := map[string]goja.Value{}
	if object, ok := value.(*goja.Object); ok {
		for _, key := range object.Keys() {
			if !slices.Contains(supported, key) {
				panic(l.vm.NewTypeError("the option %s is not supported in pfrun, only %v", key, supported))
			}
			options[key] = object.Get(key)
		}
	}
	return options
}

func (l *locales) formatNumber(call goja.FunctionCall) goja.Value {
	options := l.options(call.Argument(1), "minimumFractionDigits", "maximumFractionDigits")
	digits := func(key string, otherwise int) int {
		return int(min(max(cmp.Or(options[key], l.vm.ToValue(otherwise)).ToInteger(), 0), 100))
	}
	least := digits("minimumFractionDigits", 0)
	most := max(least, digits("maximumFractionDigits", 3))
	var value any
	if integer, ok := call.This.Export().(*big.Int); !ok {
		value = roundHalfAway(call.This.ToFloat(), most)
	} else if value = integer.Int64(); !integer.IsInt64() {
		panic(l.vm.NewTypeError("toLocaleString takes a bigint of at most 64 bits"))
	}
	decimal := number.Decimal(value, number.MinFractionDigits(least), number.MaxFractionDigits(most))
	return l.vm.ToValue(message.NewPrinter(l.tag(call.Argument(0))).Sprint(decimal))
}

// roundHalfAway rounds the number as it is written, like Intl. The formatter would round a half to even.
func roundHalfAway(value float64, digits int) float64 {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return value
	}
	written, _ := new(big.Rat).SetString(strconv.FormatFloat(value, 'g', -1, 64))
	rounded, _ := strconv.ParseFloat(written.FloatString(digits), 64)
	return rounded
}

func (l *locales) compare(call goja.FunctionCall) goja.Value {
	options := l.options(call.Argument(2), "numeric", "sensitivity")
	key := collation{
		locale:      call.Argument(1).String(),
		sensitivity: cmp.Or(options["sensitivity"], goja.Undefined()).String(),
		numeric:     cmp.Or(options["numeric"], goja.Undefined()).ToBoolean(),
	}
	if l.collators[key] == nil {
		rules := map[string][]collate.Option{
			"base": {collate.Loose}, "accent": {collate.IgnoreCase}, "case": {collate.IgnoreDiacritics},
		}[key.sensitivity]
		if key.numeric {
			rules = append(rules, collate.Numeric)
		}
		l.collators[key] = collate.New(l.tag(call.Argument(1)), rules...)
	}
	return l.vm.ToValue(l.collators[key].CompareString(call.This.String(), call.Argument(0).String()))
}
