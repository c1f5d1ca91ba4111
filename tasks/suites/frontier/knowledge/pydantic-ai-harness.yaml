# Model-written examples and prose for the suite's pydantic-ai-harness APIs.

- api: pydantic_ai_harness.guardrails.detectors.personal_data
  mechanism: >-
    It returns a function from text to a verdict. The verdict's `action` is `"allow"` if nothing matched, or else
    `"replace"`, with the new text in `replacement`. `only` names the built-in patterns to use, such as `"email"`,
    `"iban"` and `"credit_card"`. `extra` maps further names to regular expressions. `placeholder` stands for each
    match, and `{name}` in it becomes the pattern's name.

- api: pydantic_ai_harness.guardrails.detectors.blocked_keywords
  mechanism: >-
    It returns a function from text to a verdict, whose `action` is `"block"` or `"allow"`. A block has the refusal text
    in `message`.

- api: pydantic_ai_harness.permissions.parse_permission_rules
  mechanism: >-
    Each rule has its `verdict`. A shell rule has its words as the string `command`, which is None in other rules.
