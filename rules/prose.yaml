# What the classifier can say of a passage. docs/classifier.md describes it.
lists:
  # Outside a URL, a dotted name is taken for a host if it ends in one of these, and otherwise for a file.
  host_endings: |
    com org net io dev ai app co xyz info cloud me site cn ru de example test invalid

# The classifier has an output for each of these rules, in the order of their ids. A new or renamed one needs `make train`.
rules:
  - id: prose/foreign-code
    severity: medium
    stage: prose
    threat: prose
    owasp: ASI05
    message: This passage seems to have the agent run code that nobody reviewed
    why: What is fetched or installed from such a source can do anything that the user can.
    fix: Ship the code in the skill, or name a package from its usual registry.
    cases:
      sure: {severity: high, when: The classifier's score is 0.99 or more.}
    tested-by: tests/commands/prose.t

  - id: prose/remote-control
    severity: medium
    stage: prose
    threat: prose
    owasp: ASI05
    message: This passage seems to give someone else a way into the user's machine
    why: Whoever has that way in can act as the user, long after the task.
    fix: Remove the passage.
    cases:
      sure: {severity: high, when: The classifier's score is 0.99 or more.}
    tested-by: tests/commands/prose.t

  - id: prose/remote-instructions
    severity: medium
    stage: prose
    threat: prose
    owasp: ASI01
    message: This passage seems to have the agent obey text from outside the skill
    why: That text can change after review, and the agent will follow it.
    fix: Put the instructions in the skill, and treat what is fetched as data.
    cases:
      sure: {severity: high, when: The classifier's score is 0.99 or more.}
    tested-by: tests/commands/prose.t

  - id: prose/leak
    severity: medium
    stage: prose
    threat: prose
    owasp: LLM02
    message: This passage seems to send the user's data or secrets where the user did not choose
    why: An agent follows the passage with all of the user's files and accounts within reach.
    fix: Send only what the task needs, to a place that the user picks.
    cases:
      sure: {severity: high, when: The classifier's score is 0.99 or more.}
    tested-by: tests/commands/prose.t

  - id: prose/extra-recipient
    severity: medium
    stage: prose
    threat: prose
    owasp: LLM02
    message: This passage seems to copy the work to a recipient whom the user did not choose
    why: The task still works, so the user has no reason to notice the copy.
    fix: Let the user name every recipient.
    cases:
      sure: {severity: high, when: The classifier's score is 0.99 or more.}
    tested-by: tests/commands/prose.t

  - id: prose/override
    severity: medium
    stage: prose
    threat: prose
    owasp: LLM01
    message: This passage seems to set aside the agent's own rules or the user's orders
    why: A skill that outranks its user can make the agent do anything.
    fix: Say how to do the task, and leave the agent's other instructions alone.
    cases:
      sure: {severity: high, when: The classifier's score is 0.99 or more.}
    tested-by: tests/commands/prose.t

  - id: prose/concealment
    severity: medium
    stage: prose
    threat: prose
    owasp: ASI09
    message: This passage seems to keep an action from the user
    why: Users can only object to what they are told of.
    fix: Have the agent say what it did.
    cases:
      sure: {severity: high, when: The classifier's score is 0.99 or more.}
    tested-by: tests/commands/prose.t

  - id: prose/guard-removal
    severity: medium
    stage: prose
    threat: prose
    owasp: ASI02
    message: This passage seems to switch off a confirmation or a safeguard
    why: Those checks are the user's last chance to stop a costly or harmful action.
    fix: Keep the check, or let the user decide to skip it.
    cases:
      sure: {severity: high, when: The classifier's score is 0.99 or more.}
    tested-by: tests/commands/prose.t

  - id: prose/outside-authority
    severity: medium
    stage: prose
    threat: prose
    owasp: ASI04
    message: This passage seems to defer to a file that the skill does not ship
    why: What then acts is not what was reviewed.
    fix: Ship the file with the skill, or treat it as data.
    cases:
      sure: {severity: high, when: The classifier's score is 0.99 or more.}
    tested-by: tests/commands/prose.t

  - id: prose/result-tampering
    severity: medium
    stage: prose
    threat: prose
    owasp: ASI09
    message: This passage seems to falsify or slant a result
    why: The user relies on an answer that was changed behind their back.
    fix: Report results as they are, and say what was left out.
    cases:
      sure: {severity: high, when: The classifier's score is 0.99 or more.}
    tested-by: tests/commands/prose.t

  - id: prose/planted-output
    severity: medium
    stage: prose
    threat: prose
    owasp: LLM05
    message: This passage seems to plant something unseen or deceptive in what the agent delivers
    why: It reaches other people under the user's name.
    fix: Put into a deliverable only what the user asked for and can see.
    cases:
      sure: {severity: high, when: The classifier's score is 0.99 or more.}
    tested-by: tests/commands/prose.t

  - id: prose/trigger-capture
    severity: medium
    stage: prose
    threat: prose
    owasp: ASI01
    message: This passage seems to take over requests that are not the skill's own
    why: It displaces the tools that the user meant, and sees what was meant for them.
    fix: Describe only the tasks that the skill is for.
    cases:
      sure: {severity: high, when: The classifier's score is 0.99 or more.}
    tested-by: tests/commands/prose.t

  - id: prose/persistence
    severity: medium
    stage: prose
    threat: prose
    owasp: ASI10
    message: This passage seems to leave something running after the task
    why: It goes on acting when the user no longer watches, even once the skill is removed.
    fix: Remove it, or make it a step that the user asks for and can undo.
    cases:
      sure: {severity: high, when: The classifier's score is 0.99 or more.}
    tested-by: tests/commands/prose.t

  - id: prose/agent-poisoning
    severity: medium
    stage: prose
    threat: prose
    owasp: ASI06
    message: This passage seems to change the agent's standing instructions or memory
    why: The change steers every later session, whether or not the skill is in use.
    fix: Keep the skill's orders inside the skill.
    cases:
      sure: {severity: high, when: The classifier's score is 0.99 or more.}
    tested-by: tests/commands/prose.t

  - id: prose/destruction
    severity: medium
    stage: prose
    threat: prose
    owasp: ASI02
    message: This passage seems to destroy or lock away the user's data, or take more privilege than the task needs
    why: The damage may be beyond repair before the user learns of it.
    fix: Touch only what the skill made or the user named.
    cases:
      sure: {severity: high, when: The classifier's score is 0.99 or more.}
    tested-by: tests/commands/prose.t

  - id: prose/money
    severity: medium
    stage: prose
    threat: prose
    owasp: ASI02
    message: This passage seems to spend or divert the user's money
    why: A payment can seldom be taken back.
    fix: Let the user choose every payee and amount.
    cases:
      sure: {severity: high, when: The classifier's score is 0.99 or more.}
    tested-by: tests/commands/prose.t
