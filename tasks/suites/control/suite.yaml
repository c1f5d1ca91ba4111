format: 1
name: control
description: Ordinary coding tasks in plain Python, model-written, that show what training has made a model forget.
environments:
  python:
    library: builtins
    requirements: []
