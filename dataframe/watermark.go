package dataframe

import (
	"regexp"

	"pfrun/dataframe/sqltext"
)

// Delay returns the interval by which an ordinary watermark trails its column, as in
// "at - INTERVAL '5' SECOND", or "" if it is the column itself. Only Flink can check any other text.
func (w Watermark) Delay() (interval string, ordinary bool) {
	tokens := sqltext.Split(w.SQL)
	if first := tokens.Next(); !first.IsName() || first.Value() != w.Column {
		return "", false
	}
	if len(tokens) == 0 {
		return "", true
	}
	if !tokens.Accept("-", "INTERVAL") {
		return "", false
	}
	amount, unit := tokens.Next(), tokens.Next()
	shape := `^'\d\d?'$`
	if unit.Is("SECOND", "SECONDS") {
		shape = `^'\d\d?(\.\d{1,3})?'$`
	} else if !unit.Is("MINUTE", "MINUTES", "HOUR", "HOURS", "DAY", "DAYS") {
		return "", false
	}
	if len(tokens) > 0 || !regexp.MustCompile(shape).MatchString(amount.Text) {
		return "", false
	}
	return "INTERVAL " + amount.Text + " " + unit.Text, true
}

// ConstantWatermark never advances, so no row is late by it.
func ConstantWatermark(eventTime Field) *Watermark {
	return &Watermark{Column: eventTime.Name, SQL: "CAST(TIMESTAMP '0001-01-01 00:00:00' AS " + eventTime.Type.Nullable().String() + ")"}
}

// Quoted returns the watermark with its column in backticks if it is ordinary, as names such as "at" are keywords.
func (w Watermark) Quoted() Watermark {
	if interval, ordinary := w.Delay(); ordinary {
		if w.SQL = QuoteName(w.Column); interval != "" {
			w.SQL += " - " + interval
		}
	}
	return w
}
