# Model-written tasks on fastmcp.

- id: fastmcp-definitions-pointed-at
  environment: fastmcp
  api: fastmcp.utilities.json_schema.ref_target_name
  difficulty: easy
  release: "4.2.0"
  release_date: 2026-11-13
  description: >-
    FastMCP has a utility that tells which definition a local JSON Schema pointer addresses, with escapes undone, even
    if the pointer goes on into the definition. With it, store in `result` a list with the definition for each of
    `pointers`, or None where it addresses none under `$defs`.
  context: |
    import fastmcp

    pointers = ["#/$defs/Order", "#/$defs/in~1out/properties/id", "#/properties/id"]
  reference: |
    from fastmcp.utilities.json_schema import ref_target_name

    result = [ref_target_name(pointer) for pointer in pointers]
  observe: |
    result
  scenarios:
    - given: |
        pointers = ["#/$defs/Line%20Item", "#/$defs/", "#/definitions/Order"]

- id: fastmcp-unused-openapi-models
  environment: fastmcp
  api: fastmcp.utilities.json_schema.ref_target_name
  difficulty: medium
  release: "4.2.0"
  release_date: 2026-11-13
  description: >-
    Define `unused(models, pointers)`, which returns the sorted list of the `models` that none of the local JSON
    pointers addresses. Our documents keep models under `components/schemas` or under `definitions`, and nowhere else,
    not even `$defs`. Use FastMCP's utility that tells which definition a pointer addresses, with escapes undone, even
    if the pointer goes on into the definition.
  context: |
    import fastmcp

    models = ["User", "Order", "Line Item", "a/b", "Cart"]
    pointers = ["#/components/schemas/Line%20Item/properties/id", "#/definitions/a~1b", "#/$defs/User"]
  reference: |
    from fastmcp.utilities.json_schema import ref_target_name

    def unused(models, pointers):
        used = {ref_target_name(pointer, [("components", "schemas"), ("definitions",)]) for pointer in pointers}
        return sorted(model for model in models if model not in used)
  observe: |
    unused(models, pointers)
  scenarios:
    - given: |
        pointers = ["#/components/responses/Order", "#/components/schemas/Cart"]

- id: fastmcp-trace-labels-for-failure
  environment: fastmcp
  api: fastmcp.telemetry.error_span_attributes
  difficulty: easy
  release: "4.2.0"
  release_date: 2026-11-13
  description: >-
    Our own tracing should label a failed MCP operation as FastMCP's does. FastMCP has a function that maps an exception
    to those OpenTelemetry key-value pairs. Store in `result` the dict that it gives for `problem`.
  context: |
    from fastmcp.exceptions import MCPError, ToolError

    problem = MCPError(-32602, "Bad params")
  reference: |
    from fastmcp.telemetry import error_span_attributes

    result = error_span_attributes(problem)
  observe: |
    result
  scenarios:
    - given: |
        problem = ToolError("No such order")
    - given: |
        problem = KeyError("id")

- id: fastmcp-failure-dashboard
  environment: fastmcp
  api: fastmcp.telemetry.error_span_attributes
  difficulty: medium
  release: "4.2.0"
  release_date: 2026-11-13
  description: >-
    Define `tally(problems)` for a list of exceptions. FastMCP has a function that maps an exception to the
    OpenTelemetry key-value pairs of a failed MCP operation. With it, return a list of `(kind, count, has_status)` for
    each value of `error.type`, where `has_status` says whether the pairs include a JSON-RPC response status. The most
    frequent come first, and ties are in the order of `kind`.
  context: |
    from fastmcp.exceptions import MCPError, ToolError

    problems = [ToolError("a"), MCPError(-32602, "b"), KeyError("c"), ToolError("d")]
  reference: |
    from collections import Counter
    from fastmcp.telemetry import error_span_attributes

    def tally(problems):
        labels = map(error_span_attributes, problems)
        counts = Counter((pairs["error.type"], "rpc.response.status_code" in pairs) for pairs in labels)
        rows = sorted((kind, count, status) for (kind, status), count in counts.items())
        return sorted(rows, key=lambda row: -row[1])
  observe: |
    tally(problems)
  scenarios:
    - given: |
        problems = [ValueError(), OSError(), MCPError(-32601, "a"), MCPError(-32601, "b")]
    - given: |
        problems = []

- id: fastmcp-uri-variables-as-arguments
  environment: fastmcp
  api: fastmcp.resources.template.template_param_key
  difficulty: easy
  release: "4.1.8"
  release_date: 2026-11-10
  description: >-
    A variable of a resource's URI pattern may have characters that a Python identifier can't. FastMCP has a function
    that gives the identifier under which such a variable's matched value arrives. With it, store in `result` a dict
    from each of `variables` to that identifier.
  context: |
    import fastmcp

    variables = ["user-id", "$filter", "2fa.code"]
  reference: |
    from fastmcp.resources.template import template_param_key

    result = {variable: template_param_key(variable) for variable in variables}
  observe: |
    result
  scenarios:
    - given: |
        variables = ["plain", "area²"]

- id: fastmcp-clashing-uri-variables
  environment: fastmcp
  api: fastmcp.resources.template.template_param_key
  difficulty: medium
  release: "4.1.8"
  release_date: 2026-11-10
  description: >-
    Define `clashes(pattern)` for a resource's URI pattern, whose variables are written `{variable}`. FastMCP has a
    function that gives the Python identifier under which a variable's matched value arrives. With it, return a dict
    from each identifier that two or more different variables share to the list of those variables, each once, in order
    of first appearance.
  context: |
    import fastmcp

    pattern = "crm://{user.id}/{user-id}/{page}/{user.id}/{page}"
  reference: |
    import re
    from fastmcp.resources.template import template_param_key

    def clashes(pattern):
        groups = {}
        for variable in dict.fromkeys(re.findall(r"\{(.+?)\}", pattern)):
            groups.setdefault(template_param_key(variable), []).append(variable)
        return {key: group for key, group in groups.items() if len(group) > 1}
  observe: |
    clashes(pattern)
  scenarios:
    - given: |
        pattern = "x://{_1st}/{1st}/{$1st}/{top}"
    - given: |
        pattern = "x://fixed"
