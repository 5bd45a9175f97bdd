package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"pfrun/typings"
)

const (
	moduleTypings  = "pf.d.ts"
	globalsTypings = "pf-globals.d.ts"
	editorConfig   = "tsconfig.json"
	firstScript    = "first.js"
)

func (a *app) initCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "init [directory]",
		Short: "Set up a directory for writing scripts in an editor",
		Long: "init writes pf's typings, a tsconfig.json and a first script. It changes no file of yours.\n" +
			"Run it again after upgrading pfrun, to refresh the typings.",
		Args: usageArgs(cobra.MaximumNArgs(1)),
		RunE: func(_ *cobra.Command, args []string) error {
			p := project{named: filepath.Join(args...), out: a.stdout}
			if p.dir = p.named; !filepath.IsAbs(p.dir) {
				p.dir = filepath.Join(a.dir, ".", p.named)
			}
			return p.setUp()
		},
	}
}

// project is a directory of scripts.
type project struct {
	// named is the directory as the user gave it.
	dir, named string
	out        io.Writer
}

func (p project) setUp() error {
	if err := os.MkdirAll(p.dir, 0o777); err != nil {
		return err
	}
	isNew, isConfigured := !p.has(moduleTypings), p.has(editorConfig) || p.has("jsconfig.json")
	if err := p.refresh(moduleTypings, typings.Module()); err != nil {
		return err
	}
	// A configuration of the user's brings the globals of Node or of a browser, with which ours would clash.
	if !isConfigured || p.has(globalsTypings) {
		if err := p.refresh(globalsTypings, typings.Globals()); err != nil {
			return err
		}
	}
	if !isConfigured {
		if err := p.create(editorConfig, typings.Config); err != nil {
			return err
		}
	} else if isNew {
		fmt.Fprintf(p.out, "Kept your editor configuration. It must include %s, and have checkJs for .js scripts.\n", moduleTypings)
	}
	if !isNew || p.has(firstScript) {
		return nil
	}
	if err := p.create(firstScript, typings.FirstScript); err != nil {
		return err
	}
	fmt.Fprintf(p.out, "Try it: pfrun %s\n", filepath.Join(p.named, firstScript))
	return nil
}

func (p project) has(name string) bool {
	_, err := os.Lstat(filepath.Join(p.dir, name))
	return err == nil
}

func (p project) say(verb, name string) { fmt.Fprintln(p.out, verb, filepath.Join(p.named, name)) }

// create writes a file that must not exist yet.
func (p project) create(name, content string) error {
	file, err := os.OpenFile(filepath.Join(p.dir, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(content)
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	p.say("Wrote", name)
	return nil
}

// refresh writes typings. It replaces a file only if that is exactly as some version of pfrun left it.
func (p project) refresh(name, content string) error {
	path := filepath.Join(p.dir, name)
	found, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return p.create(name, sealed(content))
	} else if err != nil {
		return err
	}
	old := strings.ReplaceAll(string(found), "\r\n", "\n") // as Git may check it out
	switch _, oldContent, _ := strings.Cut(old, "\n"); {
	case old != sealed(oldContent):
		return fmt.Errorf("%s was changed, or is not pfrun's, so it stays as it is; move it away and run pfrun init again", filepath.Join(p.named, name))
	case oldContent == content:
		p.say("Up to date:", name)
		return nil
	}
	if err := os.WriteFile(path, []byte(sealed(content)), 0o666); err != nil {
		return err
	}
	p.say("Refreshed", name)
	return nil
}

// sealed puts a line before the content by which a later init knows that nobody has changed it.
func sealed(content string) string {
	return fmt.Sprintf("// Written by pfrun init, which refreshes it. Do not edit. %.8x\n%s", sha256.Sum256([]byte(content)), content)
}
