# Model-written examples and prose for the scikit-learn APIs of the suite.

- api: sklearn.tree.DecisionTreeRegressor
  mechanism: >-
    With `categorical_features`, give `fit` and `predict` a NumPy array or a data frame: a plain list of rows is
    refused. A split on such a column sends a subset of its categories to one side, where a split on any other column
    compares with a threshold.
  examples:
    - |
      import numpy as np
      from sklearn.tree import DecisionTreeRegressor
      colours, prices = np.array([[0], [1], [2]]), [5.0, 50.0, 7.0]
      stump = DecisionTreeRegressor(max_depth=1, categorical_features=[0]).fit(colours, prices)
      print(stump.predict(colours))  # [ 6. 50.  6.]: codes 0 and 2 share a leaf
