package cli

import (
	"runtime/debug"
	"strings"
)

// version is set by the linker in a release.
var version string

// currentVersion falls back on what the go command recorded of the module or its commit.
func currentVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return strings.TrimPrefix(info.Main.Version, "v")
	}
	return "devel"
}
