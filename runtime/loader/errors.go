package loader

import (
	"errors"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/parser"
	"github.com/evanw/esbuild/pkg/api"
	"github.com/go-sourcemap/sourcemap"

	"pfrun/runtime/report"
)

func buildError(message api.Message) *report.Error {
	failure := &report.Error{Name: "SyntaxError", Message: strings.Replace(message.Text, builtInNamespace+":", "", 1)}
	if message.Location != nil {
		failure.Frames = []report.Frame{buildFrame(message.Location)}
	}
	if message.PluginName != "" {
		failure.Name = "Error"
	}
	if path, ok := strings.CutPrefix(message.Text, "Could not resolve "); ok {
		failure.Name, failure.Message = "Error", "cannot find module "+path
		if !strings.HasPrefix(path, `".`) && !strings.HasPrefix(path, `"/`) {
			failure.Hint = "Install a package with npm, in the script's directory or above it. A file's path starts with ./"
		}
		return failure // esbuild's notes here are about its own options
	}
	for _, note := range message.Notes {
		text := strings.TrimSuffix(note.Text, ":")
		if note.Location == nil || strings.HasPrefix(note.Location.File, builtInNamespace+":") {
			failure.Hint = strings.TrimSpace(failure.Hint + " " + text)
			continue
		}
		frame := buildFrame(note.Location)
		frame.Label = report.Escape(text)
		failure.Frames = append(failure.Frames, frame)
	}
	return failure
}

func buildFrame(at *api.Location) report.Frame {
	text, _, _ := strings.Cut(at.LineText, "\n")
	column := report.UTF16Length(text[:min(at.Column, len(text))]) + 1
	return report.Frame{Position: report.Position{File: at.File, Line: at.Line, Column: column}, Text: text}
}

// parseError reports code that esbuild passed and goja cannot parse.
func (l *Loader) parseError(err error, mapping *sourcemap.Consumer) error {
	list, ok := errors.AsType[parser.ErrorList](err)
	if !ok {
		return err
	}
	list[0].File.SetSourceMap(mapping)
	return l.syntaxError(list[0].Message, list[0].File.Position(list[0].Offset))
}

// compileError reports what only goja's compiler checks, such as a regular expression.
func (l *Loader) compileError(err error) error {
	syntax, ok := errors.AsType[*goja.CompilerSyntaxError](err)
	if !ok || syntax.File == nil {
		return err
	}
	return l.syntaxError(syntax.Message, syntax.File.Position(syntax.Offset))
}

func (l *Loader) syntaxError(message string, position file.Position) error {
	failure := &report.Error{Name: "SyntaxError", Message: message}
	if location, ok := l.Locate(position); ok {
		failure.Frames = []report.Frame{l.Frame(location.Position)}
	}
	return failure
}
