Whatever name and installers OpenClaw's own parser takes from a frontmatter, the scanner reports too.

  $ . "$TESTDIR/../commands/setup.sh"; bash "$TESTDIR/../fixtures/manifests.sh"
  $ parser=$(grep -l 'function resolveSkillManifestMetadata' "$CLIENTS"/openclaw/dist/frontmatter-*.mjs)
  $ node --input-type=module - "$parser" manifests/*/SKILL.md >theirs <<'EOF'
  > import fs from "node:fs";
  > const exported = Object.values(await import(process.argv[2]));
  > const named = name => exported.find(each => each.name === name);
  > for (const file of process.argv.slice(3)) {
  >     const frontmatter = named("parseSkillFrontmatter")(fs.readFileSync(file, "utf8"));
  >     for (const step of named("resolveSkillManifestMetadata")(frontmatter).install)
  >         console.log(frontmatter.name, step.package ?? step.formula);
  > }
  > EOF
  $ json '.name + " " + (.capabilities[].value | sub(".*/"; ""))' scan manifests 2>/dev/null | sort >ours
  $ wc -l <theirs; sort theirs | comm -23 - ours
  9
