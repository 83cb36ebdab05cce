package publish

import (
	"slices"
	"strconv"
)

// planBridge is for pages that move into a file which other pages leave, as when two products swap their
// sections. Whichever file were replaced first, a page would be unlisted for a moment. So during the replacement
// those pages are listed in temporary ("passing") shards, under a temporary index.
func (p *publisher) planBridge(plan *plan, shards []*shard, old oldIndex) error {
	room := p.capacity()
	bridges := []*shard{{}}
	for _, s := range shards {
		if !p.goesLast(s, old) {
			continue
		}
		for _, id := range s.received {
			if !bridges[len(bridges)-1].take(id, p.set.record(id), room) {
				bridges = append(bridges, &shard{})
				bridges[len(bridges)-1].take(id, p.set.record(id), room)
			}
		}
	}
	if len(bridges[0].pages) == 0 {
		return nil
	}
	number := 0
	for _, bridge := range bridges {
		var name string
		for name == "" || p.exists(name) || slices.ContainsFunc(plan.files, func(file *planned) bool { return file.Name == name }) {
			number++
			name = p.nameOf("moving-" + strconv.Itoa(number))
		}
		file, err := p.planFile(name, p.sectionMark(name), bridge)
		if err != nil {
			return err
		}
		file.isPassing = true
		plan.passing = append(plan.passing, file)
	}
	index, err := p.planIndex(slices.Concat(plan.files[1:], plan.passing))
	if err != nil {
		return err
	}
	index.isPassing = true
	plan.passing = append(plan.passing, index)
	plan.files[0].phase = settling
	return nil
}

// bridgeNames are the names of the temporary shards, which are deleted at the end.
func (plan *plan) bridgeNames() []string {
	var names []string
	for _, file := range plan.passing {
		if !file.IsIndex {
			names = append(names, file.Name)
		}
	}
	return names
}
