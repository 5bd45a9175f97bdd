package engine

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"
	_ "time/tzdata" // answers must not depend on the machine's zone files

	"pfrun/dataframe"
)

const (
	modeKey = "execution.runtime-mode"
	zoneKey = "table.local-time-zone"
)

// Set changes a Flink setting for later actions.
func (e *Environment) Set(key, value string) error {
	modes := []string{"batch", "streaming", "automatic"}
	switch key {
	case "":
		return dataframe.ValueErrorf("a setting's key cannot be empty")
	case modeKey:
		if !slices.Contains(modes, strings.ToLower(value)) {
			return dataframe.ValueErrorf("unknown %s %q; %s", key, value, dataframe.Suggest(value, modes))
		}
	case zoneKey:
		if _, err := loadZone(value); err != nil {
			return err
		}
	}
	e.secrets.AddOptions(map[string]string{key: value})
	e.config[key] = value
	return nil
}

// Get returns a setting that the script or the command line has made.
func (e *Environment) Get(key string) (value string, found bool) {
	value, found = e.config[key]
	return value, found
}

// Zone is the time zone that actions compute in.
func (e *Environment) Zone() *time.Location {
	zone, _ := loadZone(cmp.Or(e.config[zoneKey], "UTC")) // Set has checked it
	return zone
}

// loadZone reads the two forms that Flink takes: a zone's name, or GMT with an offset.
func loadZone(name string) (*time.Location, error) {
	if at, err := time.Parse("-07:00", strings.TrimPrefix(name, "GMT")); err == nil && strings.HasPrefix(name, "GMT") {
		_, offset := at.Zone()
		return time.FixedZone(name, offset), nil
	}
	zone, err := time.LoadLocation(name)
	if err != nil || name == "" || name == "Local" {
		return nil, dataframe.ValueErrorf(`unknown time zone %q; %s takes a name such as "Europe/Oslo", or "GMT+02:00"`, name, zoneKey)
	}
	return zone, nil
}

// Config returns every setting that the script or the command line has made.
func (e *Environment) Config() map[string]string { return maps.Clone(e.config) }
