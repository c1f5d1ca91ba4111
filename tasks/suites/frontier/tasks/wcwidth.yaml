# Model-written tasks on wcwidth.

- id: wcwidth-fold-points
  environment: wcwidth
  api: wcwidth.iter_line_breaks
  difficulty: easy
  release: "0.9.5"
  release_date: 2026-11-21
  description: >-
    wcwidth has a function that goes through the places where Unicode's rules allow a text to be folded onto a new row.
    Store in `result` the list of those string offsets for `text`, the end included, with the optional ones after a dash
    (`-`) switched off.
  context: |
    import wcwidth

    text = "a well-known 東京 route"
  reference: |
    result = [place.index for place in wcwidth.iter_line_breaks(text, hyphens=False)]
  observe: result
  scenarios:
    - given: text = "10\u00a0kg of\u200bice-cream\nnow"
    - given: text = ""

- id: wcwidth-unsplittable-runs
  environment: wcwidth
  api: wcwidth.iter_line_breaks
  difficulty: medium
  release: "0.9.5"
  release_date: 2026-11-21
  description: >-
    wcwidth has a function that goes through the places where Unicode's rules allow or force a text to be folded onto a
    new row. Define `runs(text)`, which cuts the text at all these places, with default options, keeping every
    character. Return the pieces as a list of paragraphs, each a list of strings. A paragraph ends at a forced place, or
    at the end of the text. An empty text has no paragraphs.
  context: |
    import wcwidth

    text = "self-made tea\n日本 (ok)"
  reference: |
    def runs(text):
        paragraphs, pieces, start = [], [], 0
        for place in wcwidth.iter_line_breaks(text):
            pieces.append(text[start : place.index])
            start = place.index
            if place.mandatory or start == len(text):
                paragraphs.append(pieces)
                pieces = []
        return paragraphs
  observe: runs(text)
  scenarios:
    - given: text = "a\r\n\nb\u00a0c d\u2028e\n"
    - given: text = ""

- id: wcwidth-folding-categories
  environment: wcwidth
  api: wcwidth.linebreak.linebreak_class
  difficulty: easy
  release: "0.9.5"
  release_date: 2026-11-21
  description: >-
    Unicode's annex 14 puts each character in a category, such as `AL` or `GL`, that governs where text may be folded.
    One of wcwidth's modules has a public function that looks it up, as an enum member. Store in `result` the list of
    the members' `.name` for the characters of `text`.
  context: |
    import wcwidth

    text = "a(1\u00a0語)"
  reference: |
    from wcwidth.linebreak import linebreak_class

    result = [linebreak_class(ord(character)).name for character in text]
  observe: result
  scenarios:
    - given: text = "$ -\u200b!"

- id: wcwidth-hidden-glue-report
  environment: wcwidth
  api: wcwidth.linebreak.linebreak_class
  difficulty: medium
  release: "0.9.5"
  release_date: 2026-11-21
  description: >-
    Unicode's annex 14 puts each character in a category that governs where text may be folded. One of wcwidth's modules
    has a public function that looks it up, as an enum member named by the annex's abbreviation. Define `glue(messages)`
    for a dict from keys to texts. Return a dict from each of the categories `GL`, `WJ` and `ZW` that occurs to the list
    of `(key, offset)` of its characters, ordered by key and then by offset.
  context: |
    import wcwidth

    messages = {"price": "5\u00a0kg\u2060!", "link": "a\u200bb\u202fc", "plain": "no glue"}
  reference: |
    from wcwidth.linebreak import linebreak_class

    def glue(messages):
        found = {}
        for key in sorted(messages):
            for offset, character in enumerate(messages[key]):
                category = linebreak_class(ord(character)).name
                if category in ("GL", "WJ", "ZW"):
                    found.setdefault(category, []).append((key, offset))
        return found
  observe: glue(messages)
  scenarios:
    - given: |
        messages = {"x": "\ufeff1\u20112\u2007", "y": ""}
