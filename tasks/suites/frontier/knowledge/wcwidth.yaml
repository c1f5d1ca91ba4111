# Model-written examples and prose for the suite's wcwidth APIs.

- api: wcwidth.iter_line_breaks
  mechanism: >-
    Each item has `index`, the position in the string before which a new line may start, and `mandatory`, which is true
    after a newline or the like. The last item is always the end of the text.

- api: wcwidth.linebreak.linebreak_class
  mechanism: >-
    It takes a code point as an int. The result is a member of the enum `wcwidth.LineBreak`, whose `.name` is the
    standard's abbreviation, such as `AL`, `ID` or `GL`.
