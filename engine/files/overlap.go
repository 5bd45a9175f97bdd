package files

import (
	"strings"

	"pfrun/dataframe"
	"pfrun/dataframe/connector"
)

// RefuseOverlaps refuses a job in which one write would delete what another writes. It takes the writes that Prepare returned.
func RefuseOverlaps(writes []dataframe.Write) error {
	directory := func(w dataframe.Write) string { return strings.TrimRight(w.Table.Options[pathOption], "/") + "/" }
	for i, replacing := range writes {
		if !replacing.Overwrite || !connector.IsFiles(replacing.Table) {
			continue
		}
		for j, other := range writes {
			if i != j && connector.IsFiles(other.Table) && strings.HasPrefix(directory(other), directory(replacing)) {
				return replacing.Step.Errorf("this overwrite would delete what %s writes in the same job; "+
					"give each a directory of its own, or join the frames with union_all() and write once", other.Step)
			}
		}
	}
	return nil
}
