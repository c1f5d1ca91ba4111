# Model-written prose for the suite's pandera APIs.

- api: pandera.decisions.Noul
  mechanism: >-
    It is given as the `parser` of a derived column. Its first argument is the question's text. A `bool` column is
    true where the probability is at least `threshold`. `true_description` and `false_description` tell the model
    what a yes and a no mean.
