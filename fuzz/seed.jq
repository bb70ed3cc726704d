# Makes a shipped scenario into a seed: small, and with what it uses of $library written out.
def sections: "species", "brains", "models", "materials", "weapons";
def role($name): if . then map({species: $name} + .) else [] end;
def few: map(if .count then .count = ([.count, 2] | min) else . end);

def uses($all):
  [.. | strings] as $words
  | ($words - [.species[]?.tags[]?]) as $untagged
  | ($words + [$untagged[] as $tag | first($all.species | to_entries[] | select(.value.tags | index($tag)?) | .key)]) as $names
  | . as $before
  | reduce sections as $section (.;
      .[$section] = ($all[$section] // {} | with_entries(select(.key | IN($names[])))) * .[$section])
  | if . == $before then . else uses($all) end;

# Figures are most of the text, so only the scenarios that are about them keep theirs.
(input_filename | test("showing|hunter/")) as $figures
| (reduce $library[] as $file ({}; . * $file)) as $known
| ($known * . | if $figures then . else del(.species[].model) end) as $all
| (.terrain.size // 40 | [.] | flatten | max) as $side
| .terrain.size //= 40
| if .terrain.heightmap then .terrain.heightmap = "hill.asc" else . end
| .navigation.spacing = ([$side / 4, 256] | min)
| .navigation.max_obstacles = 2
| . + {capacity: 32, max_ragdolls: 2, max_projectiles: 4}
| .players |= role("player")
| .food |= (role("fruit") | few | .[:2])
| (.creatures, .things) |= (. // [] | few | if length > 6 then unique_by([.species, .name]) else . end)
| .props |= (. // [] | if length > 8 then .[:4] + (.[4:] | map(select(.door))) else . end)
| reduce sections as $section (.; .[$section] = (.[$section] // {} | with_entries(.value = $all[$section][.key])))
| if .players == [] then .species.player //= {role: "player"} else . end
| uses($all)
| del(.. | .description?, .remarks?)
