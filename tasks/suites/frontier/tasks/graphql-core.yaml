# Model-written tasks on graphql-core.

- id: graphql-core-one-line-log
  environment: graphql-core
  api: graphql.print_ast
  parameters: [max_indent_depth]
  difficulty: easy
  release: "3.3.2"
  release_date: 2026-11-06
  description: >-
    graphql-core's printer has an option for how many levels of nesting get rows of their own, with anything further in
    kept on one row. Store in `result` the text that it gives for `document` with `levels` such levels.
  context: |
    import graphql

    document = graphql.parse("query Cart { cart { items { sku price { net } } total } }")
    levels = 1
  reference: |
    result = graphql.print_ast(document, max_indent_depth=levels)
  observe: result
  scenarios:
    - given: levels = 0
    - given: levels = 2

- id: graphql-core-fit-the-panel
  environment: graphql-core
  api: graphql.print_ast
  parameters: [max_indent_depth]
  difficulty: medium
  release: "3.3.2"
  release_date: 2026-11-06
  description: >-
    graphql-core's printer has an option for how many levels of nesting get rows of their own, with anything further in
    kept on one row. Define `fit(source, rows)`, which parses the text and prints it with the largest such number, from
    0 to 3, whose output has at most `rows` rows. Return that output, or None if none fits.
  context: |
    import graphql

    source = "{ shop { cart { items { price { net } } } name } }"
  reference: |
    def fit(source, rows):
        document = graphql.parse(source)
        for levels in (3, 2, 1, 0):
            text = graphql.print_ast(document, max_indent_depth=levels)
            if len(text.splitlines()) <= rows:
                return text
  observe: |
    [fit(source, rows) for rows in (0, 1, 3, 6, 50)]
  scenarios:
    - given: source = "query A { a { b } } query B { c }"

- id: graphql-core-retired-pieces
  environment: graphql-core
  api: graphql.validation.ASTValidationContext.get_recursively_referenced_fragments_for_operations
  difficulty: medium
  release: "3.3.2"
  release_date: 2026-11-06
  description: >-
    An `ASTValidationContext(document, print)` has a method that takes several queries at once and gives every named
    `fragment` definition that any of them needs, directly or not. Define `freed(document, retired)` for a set of names
    of queries that we are deleting. With one call of it for the retired queries and one for the rest, return the sorted
    list of the names of the definitions that the retired ones need and the rest don't.
  context: |
    import graphql
    from graphql.validation import ASTValidationContext

    document = graphql.parse("""
        query Home { ...Header }  query Cart { ...Lines ...Header }  query Help { ...Faq }
        fragment Header on Query { ...Logo }  fragment Logo on Query { logo }
        fragment Lines on Query { lines }  fragment Faq on Query { faq }  fragment Old on Query { ...Logo }
    """)
    retired = {"Cart", "Help"}
  reference: |
    def freed(document, retired):
        context = ASTValidationContext(document, print)
        queries = [node for node in document.definitions if isinstance(node, graphql.OperationDefinitionNode)]

        def needed(chosen):
            return {node.name.value for node in context.get_recursively_referenced_fragments_for_operations(chosen)}

        going = needed([query for query in queries if query.name.value in retired])
        staying = needed([query for query in queries if query.name.value not in retired])
        return sorted(going - staying)
  observe: freed(document, retired)
  scenarios:
    - given: retired = {"Home", "Cart"}
    - given: retired = {"Home"}
  equivalent_mutants:
    - mutant: "drop filter query.name.value in retired"
      reason: "What the remaining queries need is subtracted anyway."
