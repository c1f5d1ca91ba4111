format: 1
description: NovelAPIBench's twelve knowledge conditions, and a control that gets the wrong API's bundle.
arms:
  - knowledge: [none, S_name, S, E, M, C, S+M, S+E, S+C, S+M+C, S+E+C, Full]
  - knowledge: Full
    shuffled: true
