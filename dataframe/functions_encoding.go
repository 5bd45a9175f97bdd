package dataframe

import (
	"fmt"
	"slices"
)

func encodingFunctions() []*Function {
	return slices.Concat(hashFunctions(), charsetFunctions(), urlFunctions())
}

func hashFunctions() []*Function {
	hash := func(name, keyword, title string, embedded bool) *Function {
		overload := flinkOnly(returns(String.Type()), keyword+"({0})", String)
		if embedded {
			overload.DuckDB = overload.Flink
		}
		return ofText(name, "The "+title+" hash of the UTF-8 bytes, in hexadecimal.", overload)
	}
	lengths := []Value{int64(224), int64(256), int64(384), int64(512)}
	return []*Function{
		hash("md5", "MD5", "MD5", true),
		hash("sha1", "SHA1", "SHA-1", true),
		hash("sha224", "SHA224", "SHA-224", false),
		hash("sha256", "SHA256", "SHA-256", true),
		hash("sha384", "SHA384", "SHA-384", false),
		hash("sha512", "SHA512", "SHA-512", false),
		{
			Name: "sha2", Form: Method, Params: []Param{subject, {Name: "hash_length", Constant: true, Samples: lengths}},
			Doc: "The SHA-2 hash of 224, 256, 384 or 512 bits, in hexadecimal.", Example: `col("name").sha2(256)`,
			Overloads: []Overload{defined(func(b *termBuilder, args []*Term) *Term {
				if !slices.Contains(lengths, args[1].Value) {
					return b.fail(ValueErrorf("hash_length must be 224, 256, 384 or 512, not %d", args[1].Value))
				}
				return b.call(fmt.Sprint("sha", args[1].Value), args[0])
			}, String, Integers)},
		},
	}
}

const quotedValue = `'"' || LEFT({0}, 80) || '"`

func charsetFunctions() []*Function {
	text := returns(String.Type())
	charset := Param{Name: "charset", Optional: true, Default: "UTF-8", Choices: []string{"UTF-8", "UTF-16", "UTF-16BE", "UTF-16LE", "ISO-8859-1", "US-ASCII"}}
	return []*Function{
		ofText("ascii", "The code of the first character, which must be ASCII; 0 for an empty string.",
			both(returns(Int32.Type()), func(c *Call) (SQL, error) {
				return c.guarded("ASCII({0}) BETWEEN 0 AND 127", quotedValue+" does not start with an ASCII character'", "ASCII({0})"), nil
			}, String)),
		{
			Name: "chr", Form: Method, Params: []Param{{Name: "value", Samples: []Value{int64(0), int64(65), int64(233), int64(0x1F600)}}},
			Doc: "The character with this code point.", Example: `pf.lit(65).chr()`,
			Overloads: []Overload{perDialect(withInts(String.Type()), func(c *Call, duckDB bool) (SQL, error) {
				return c.guarded("{0} BETWEEN 0 AND 55295 OR {0} BETWEEN 57344 AND 1114111", "CAST({0} AS STRING) || ' is not a code point'",
					pick(duckDB, "DECODE(UNHEX('0000FEFF' || LPAD(HEX({0}), 8, '0')), 'UTF-32')", "chr({0})")), nil
			}, Integers)},
		},
		{
			Name: "to_base64", Form: Method, Params: onlyValue, Doc: "Bytes, or a string's UTF-8 bytes, in Base64.", Example: `col("name").to_base64()`,
			Overloads: []Overload{apart(text, "TO_BASE64({0})", "to_base64(encode({0}))", String), alike(text, "TO_BASE64({0})", Bytes)},
		},
		{
			Name: "from_base64", Form: Method, Params: []Param{{Name: "value", Samples: []Value{"", "dGVh", "w6k="}}},
			Doc: "The UTF-8 string that Base64 text holds. Anything else is an error.", Example: `col("name").to_base64().from_base64()`,
			Overloads: []Overload{defined(func(b *termBuilder, args []*Term) *Term {
				return b.call("decode", b.call("convert_text", args[0], Constant(nil, Bytes.Type())))
			}, String)},
		},
		{
			Name: "encode", Form: Method, Params: []Param{subject, charset},
			Doc: "The string's bytes. A character that the charset lacks is an error.", Example: `col("name").encode("UTF-8")`,
			Overloads: []Overload{perDialect(returns(Bytes.Type()), spellEncode, String)},
		},
		{
			Name: "decode", Form: Method, Params: []Param{subject, charset},
			Doc: "The string that bytes spell. Bytes that are not valid in the charset are an error.", Example: `col("name").encode().decode("UTF-8")`,
			Overloads: []Overload{perDialect(text, spellDecode, Bytes, String)},
		},
	}
}

// spellEncode checks the way back, as Java writes "?" for what it cannot encode.
func spellEncode(c *Call, duckDB bool) (SQL, error) {
	const value = "CAST(ENCODE({0}, {1}) AS BYTES)"
	switch {
	case c.Term.Args[1].text() == "UTF-8":
		return c.Format(pick(duckDB, value, "encode({0})")), nil
	case duckDB:
		return SQL{}, ErrUnsupported
	}
	return c.guarded("DECODE(ENCODE({0}, {1}), {1}) = {0}", quotedValue+" cannot be written in ' || {1}", value), nil
}

// spellDecode looks for the U+FFFD that Java puts in place of bad bytes, and then whether the bytes really held it.
func spellDecode(c *Call, duckDB bool) (SQL, error) {
	const value = "DECODE({0}, {1})"
	switch {
	case !duckDB:
		return c.guarded("POSITION('\uFFFD' IN "+value+") = 0 OR ENCODE("+value+", {1}) = {0}",
			`'the bytes "' || LEFT(`+value+`, 80) || '" are not valid ' || {1}`, value), nil
	case c.Term.Args[1].text() == "UTF-8":
		return c.Format("decode({0})"), nil
	}
	return SQL{}, ErrUnsupported
}

func urlFunctions() []*Function {
	text := returns(String.Type())
	parts := []string{"HOST", "PATH", "QUERY", "REF", "PROTOCOL", "AUTHORITY", "FILE", "USERINFO"}
	return []*Function{
		ofText("url_encode", `Encodes as an HTML form does, with "+" for a space.`,
			apart(text, "URL_ENCODE({0})", "replace(replace(replace(url_encode({0}), '%20', '+'), '%2A', '*'), '~', '%7E')", String)),
		ofText("url_decode", "Undoes url_encode(); NULL for text with a broken escape.", flinkOnly(text, "URL_DECODE({0})", String)),
		{
			Name: "parse_url", Form: Method, Params: []Param{subject, {Name: "part_to_extract", Choices: parts}, {Name: "key", Optional: true, Constant: true}},
			Doc:     "A part of a URL, or one key's value in its QUERY; NULL if it has none.",
			Example: `pf.lit("https://example.com/?q=").concat(col("name")).parse_url("QUERY", "q")`,
			Overloads: []Overload{flinkOnly(func(args []*Term) (Type, error) {
				if len(args) > 2 && args[1].text() != "QUERY" {
					return Type{}, ValueErrorf(`only the part "QUERY" has keys`)
				}
				return String.Type(), nil
			}, "PARSE_URL({*})", String)},
		},
	}
}
