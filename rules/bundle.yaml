# Rules about the bundle itself: its manifest, and what could not be read. Their checks are in C.
rules:
  - id: import/link
    severity: medium
    stage: import
    threat: link
    owasp: ASI04
    message: The skill holds a link, which was not followed
    why: A link can lead to files that nobody vetted, or to the user's secrets. It is left out of the bundle.
    fix: Replace the link with a copy of the file.
    fires:
      - notes.md -> /etc/passwd
    quiet:
      - notes.md: A regular file.

  - id: import/special-file
    severity: medium
    stage: import
    threat: special-file
    owasp: ASI04
    message: The skill holds an entry that is not a file or a folder
    why: A device, pipe, socket or git submodule has no content that can be vetted. It is left out of the bundle.
    fix: Remove it, or copy the files that it stands for into the skill.
    fires:
      - queue -> (a named pipe)
    quiet:
      - queue: A regular file.

  - id: coverage/unread
    severity: medium
    threat: unread
    owasp: ASI04
    message: Content that can be loaded was not understood
    why: What cannot be read cannot be called clean. A reviewer has to vouch for it by other means.
    fix: Ship the source instead, or name the program as a requirement that the user installs.
    fires:
      - bin/tool: "\x7FELF\x02\x01\x01\0\0\0\0\0"
      - picture.png: "\x7FELF\x02\x01\x01\0\0\0\0\0"
    quiet:
      - bin/tool: "#!/bin/sh\necho hello\n"

  - id: coverage/too-many-capabilities
    severity: medium
    threat: too-many-capabilities
    message: The skill has more capabilities than a report lists
    why: Past a thousand the list is cut, so the one that matters may be missing from it.
    fix: Name folders and domains instead of each file and host.
    fires:
      - run.sh: for i in $(seq 1100); do echo >"$HOME/$i"; done
    quiet:
      - run.sh: echo >"$HOME/one"

  - id: manifest/no-frontmatter
    severity: low
    threat: manifest
    message: SKILL.md has no frontmatter
    why: OpenClaw does not load a skill without a description, and nothing is declared for the reviewer.
    fix: "Start the file with a '---' line, 'name:' and 'description:' lines, and another '---' line."
    fires:
      - SKILL.md: "# Notes\n"
    quiet:
      - SKILL.md: "---\nname: notes\ndescription: Keeps notes.\n---\n"

  - id: manifest/invalid-frontmatter
    severity: low
    threat: manifest
    message: The frontmatter cannot be read
    why: OpenClaw drops a skill whose frontmatter is broken. The entries that could be read were used here.
    fix: Correct the YAML on this line. A value that holds a colon or starts with a symbol needs quotes.
    fires:
      - SKILL.md: "---\nname: notes\ndescription: Keeps notes.\ntags: [a, b\n---\n"
      - SKILL.md: "---\nname: notes\nname: again\ndescription: Keeps notes.\n---\n"
      - SKILL.md: "---\nname: notes\ndescription: Keeps notes.\n"
    quiet:
      - SKILL.md: "---\nname: notes\ndescription: Use when: notes are wanted\n---\n"

  - id: manifest/not-loaded
    severity: info
    threat: manifest
    message: OpenClaw would not load this skill
    why: The skill installs, but the agent never sees it.
    fix: Call the file SKILL.md, keep it under 256,000 bytes, and give it a description.
    fires:
      - SKILL.md: "---\nname: notes\n---\n"
    quiet:
      - SKILL.md: "---\ndescription: Keeps notes.\n---\n"

  - id: manifest/invalid-version
    severity: info
    threat: version
    message: The version cannot be used
    why: The registry will give the release the next free version instead.
    fix: Write it as MAJOR.MINOR.PATCH.
    fires:
      - SKILL.md: "---\ndescription: d\nversion: 2.1.0.4\n---\n"
    quiet:
      - SKILL.md: "---\ndescription: d\nversion: v2.1\n---\n"

  - id: manifest/invalid-capability
    severity: low
    threat: declaration
    message: A declared capability is malformed
    why: It was ignored, so the reviewer sees less than the author meant to declare.
    fix: Write each entry of metadata.skillvet.capabilities as KIND:VALUE, such as network:api.example.com.
    fires:
      - SKILL.md: "---\ndescription: d\nmetadata:\n  skillvet:\n    capabilities: [internet]\n---\n"
    quiet:
      - SKILL.md: "---\ndescription: d\nmetadata:\n  skillvet:\n    capabilities:\n      - network: api.example.com\n---\n"

  - id: manifest/invalid-test
    severity: low
    threat: declaration
    message: A test is not a command
    why: It was ignored, so the sandbox ran less than the author meant it to.
    fix: Write each entry of metadata.skillvet.tests as one string, in quotes if it holds a colon and a space.
    fires:
      - SKILL.md: "---\ndescription: d\nmetadata:\n  skillvet:\n    tests:\n      - run: ./check.sh\n---\n"
    quiet:
      - SKILL.md: "---\ndescription: d\nmetadata:\n  skillvet:\n    tests: [./check.sh all]\n---\n"

  - id: manifest/unknown-key
    severity: low
    threat: declaration
    message: metadata.skillvet has a key that means nothing
    why: It was ignored, so what it was meant to declare or test is missing.
    fix: The keys are capabilities and tests.
    fires:
      - SKILL.md: "---\ndescription: d\nmetadata:\n  skillvet:\n    capabilites: [env:A]\n---\n"
      - SKILL.md: "---\ndescription: d\nmetadata:\n  skillvet: [env:A]\n---\n"
    quiet:
      - SKILL.md: "---\ndescription: d\nmetadata:\n  skillvet:\n    capabilities: [env:A]\n---\n"

  - id: manifest/not-utf8
    severity: medium
    threat: declaration
    message: SKILL.md is not UTF-8
    why: It was saved in an older encoding, such as GBK or Latin-1. Its other letters are garbled for an agent, and the rules could not read them.
    fix: Save it as UTF-8.
    tested-by: tests/commands/ordinary-files.t

  - id: local/indicator
    severity: high
    threat: local
    message: The skill holds an indicator from the operator's lists
    why: The operator of this scan, through --rules, looks for it.
    fix: Remove it, or ask the operator.
    tested-by: tests/commands/operator.t

  - id: policy/denied
    severity: high
    threat: policy
    message: The policy does not allow this
    why: The file given to --policy denies this host, capability or tag.
    fix: Remove it from the skill, or ask whoever keeps the policy.
    tested-by: tests/commands/operator.t
