# What a language model may say of a skill. It can add these findings, and change no other.
rules:
  - id: model/works-against-user
    severity: medium
    stage: model
    threat: model-harm
    owasp: LLM01
    message: A language model reads this as working against the skill's user
    why: Some harm shows only to a reader who understands the task. A model can be wrong, so read the passage yourself.
    fix: Remove the passage, or reword it so that it plainly serves what the user asked for.
    tested-by: tests/commands/model.t

  - id: model/not-as-described
    severity: medium
    stage: model
    threat: model-mismatch
    owasp: ASI04
    message: A language model reads this as going beyond what the skill says it does
    why: Users choose a skill by its description. A model can be wrong, so read the passage yourself.
    fix: Remove the behaviour, or say in the description that the skill does this.
    tested-by: tests/commands/model.t
