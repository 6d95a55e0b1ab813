package main

import (
	"context"
	"flag"
	"fmt"

	"hindsight/store"
)

func defineBackup(flags *flag.FlagSet) action {
	var dataDir string
	dataFlag(flags, &dataDir)
	return func(ctx context.Context, paths []string) error {
		if len(paths) != 1 {
			return usageError("use: hindsight backup [--data DIR] NEW_FOLDER")
		}
		// Opening a mistyped folder would make an empty library, and back that up.
		if !store.Exists(dataDir) {
			return fmt.Errorf("there is no library in %s; name its folder with --data", dataDir)
		}
		library, err := store.Open(ctx, dataDir)
		if err != nil {
			return err
		}
		defer library.Close()
		if err := library.Backup(ctx, paths[0]); err != nil {
			return err
		}
		fmt.Printf("The copy is in %s. To restore it, run: hindsight --data \"%s\"\n", paths[0], paths[0])
		return nil
	}
}
