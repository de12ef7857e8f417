// Divides a class into teams or groups. Each is `{ name, members }`, and keeps its absent members.

/** Children next to each other in the list go to different teams. */
export function intoTeams(present, count) {
  return Array.from({ length: count }, (_, team) => ({ members: present.filter((_, at) => at % count === team) }));
}

/** Children next to each other in the list sit together, in groups as near to `size` as `least` and `most` allow. */
export function intoGroups(present, size, least, most) {
  const count = Math.max(1, Math.min(Math.round(present.length / size), Math.floor(present.length / least), most));
  const edge = (group) => Math.ceil((group * present.length) / count);
  return Array.from({ length: count }, (_, group) => ({ members: present.slice(edge(group), edge(group + 1)) }));
}

/** With just these children. Nobody who stays is moved, and each newcomer joins the smallest. */
export function withChildren(parts, names) {
  const kept = parts
    .map((part) => ({ ...part, members: part.members.filter((name) => names.includes(name)) }))
    .filter((part) => part.members.length);
  const placed = kept.flatMap((part) => part.members);
  for (const name of kept.length ? names : []) {
    if (!placed.includes(name)) smallest(kept, () => true).members.push(name);
  }
  return kept;
}

/** For today alone: a group with fewer than `least` present is shared among the others. */
export function playable(groups, isPresent, least) {
  const today = groups.map((group) => ({ ...group, members: [...group.members] }));
  while (today.length > 1) {
    const fewest = smallest(today, isPresent);
    if (fewest.members.filter(isPresent).length >= least) break;
    today.splice(today.indexOf(fewest), 1);
    for (const name of fewest.members) smallest(today, isPresent).members.push(name);
  }
  return today;
}

export function shuffled(names) {
  const keyed = names.map((name) => [Math.random(), name]);
  return keyed.sort(([a], [b]) => a - b).map(([, name]) => name);
}

function smallest(parts, counts) {
  const size = (part) => part.members.filter(counts).length;
  return parts.reduce((least, part) => (size(part) < size(least) ? part : least));
}
