package captest

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// patience ends a child that hangs without using the CPU.
const patience = 5 * time.Minute

// watch runs the command, and returns an error if it could not run or passed the cap.
func (c Cap) watch(cmd *exec.Cmd) (used Cap, err error) {
	// The child must collect its garbage as it would for a user.
	cmd.Env = slices.DeleteFunc(cmd.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "GOGC=") })
	if err := cmd.Start(); err != nil {
		return Cap{}, err
	}
	ended := make(chan struct{})
	go func() {
		_ = cmd.Wait() // The caller judges the exit status.
		close(ended)
	}()
	ticker := time.NewTicker(10 * time.Millisecond)
	defer ticker.Stop()
	lastRan := time.Now()
	for c.covers(used) && time.Since(lastRan) < patience {
		select {
		case <-ticker.C:
			used.MB = max(used.MB, peakMB(cmd.Process.Pid))
			if cpu := cpuTime(cmd.Process.Pid); cpu > used.CPU {
				used.CPU, lastRan = cpu, time.Now()
			}
		case <-ended:
			used.CPU = cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
			if c.covers(used) {
				return used, nil
			}
		}
	}
	_ = cmd.Process.Kill() // It may have ended already.
	<-ended
	if c.covers(used) {
		return used, fmt.Errorf("the process hung for %v", patience)
	}
	return used, fmt.Errorf("the process took %s, which is past the cap of %s", used, c)
}

func (c Cap) covers(used Cap) bool { return used.MB <= c.MB && used.CPU <= c.CPU }

var peakLine = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

// peakMB returns 0 if the system does not say. The peak that Wait reports is
// of no use, since on Linux it includes the memory of the parent.
func peakMB(pid int) int {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	match := peakLine.FindSubmatch(status)
	if match == nil {
		return 0
	}
	kB, _ := strconv.Atoi(string(match[1]))
	return kB >> 10
}

// cpuTime returns 0 if the system does not say.
func cpuTime(pid int) time.Duration {
	// The fields are counted from the end of the program's name, which may contain spaces.
	const userField, systemField, tick = 11, 12, 10 * time.Millisecond
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	line := string(stat)
	fields := strings.Fields(line[strings.LastIndexByte(line, ')')+1:])
	if len(fields) <= systemField {
		return 0
	}
	user, _ := strconv.Atoi(fields[userField])
	system, _ := strconv.Atoi(fields[systemField])
	return time.Duration(user+system) * tick
}
