package loader

import (
	"strings"

	"pfrun/runtime/report"
)

const base64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

// alignMappings converts a source map's columns, which count UTF-16 units from 0. goja looks up byte
// columns that count from 1, and prints what it finds as it is. Unconverted, a call would be placed at
// its first argument, or several calls further on after non-ASCII text.
// The lines after the last mapping, which goja would give to that mapping, go to the source at index rest.
func alignMappings(mappings, code string, rest int) string {
	out := make([]byte, 0, len(mappings)+len(mappings)/8)
	sourceShift := 1 // source columns are relative to the one before, so only the first changes
	for group := range strings.SplitSeq(strings.TrimRight(mappings, ";"), ";") {
		var line string
		line, code, _ = strings.Cut(code, "\n")
		generatedShift := 1
		for segment := range strings.SplitSeq(group, ",") {
			if segment == "" {
				continue
			}
			fields := decodeSegment(segment)
			advance := report.ByteOffset(line, fields[0])
			line, fields[0] = line[advance:], advance+generatedShift
			if len(fields) > 3 {
				fields[3], sourceShift, rest = fields[3]+sourceShift, 0, rest-fields[1]
			}
			if generatedShift == 0 {
				out = append(out, ',')
			}
			out, generatedShift = appendSegment(out, fields), 0
		}
		out = append(out, ';')
	}
	return string(appendSegment(out, []int{0, rest, 0, 0}))
}

func decodeSegment(segment string) []int {
	fields := make([]int, 0, 5)
	value, shift := 0, 0
	for i := range len(segment) {
		digit := strings.IndexByte(base64Digits, segment[i])
		value, shift = value|(digit&31)<<shift, shift+5
		if digit < 32 {
			fields = append(fields, (value>>1)*(1-2*(value&1)))
			value, shift = 0, 0
		}
	}
	return fields
}

func appendSegment(out []byte, fields []int) []byte {
	for _, field := range fields {
		value := field << 1
		if field < 0 {
			value = -value | 1
		}
		for ; value >= 32; value >>= 5 {
			out = append(out, base64Digits[32|value&31])
		}
		out = append(out, base64Digits[value])
	}
	return out
}
