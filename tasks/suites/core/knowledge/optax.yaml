# Model-written examples and prose for the optax APIs of the suite.

- api: optax.smooth_labels
  examples:
    - |
      import jax
      import jax.numpy as jnp
      import numpy as np
      import optax
      one_hot = jnp.array([[1.0, 0.0, 0.0], [0.0, 1.0, 1.0]])  # two classes down, three examples across
      print(optax.smooth_labels(one_hot, 0.2, axis=0))  # 0.9 and 0.1

- api: optax.assignment.hungarian_algorithm
  mechanism: >-
    The cost matrix must be a JAX array. Convert a NumPy array with `jax.numpy.asarray` first, or the call raises a
    tracer error.

- api: optax.selective_transform
  mechanism: >-
    The wrapped optimiser sees only the leaves whose mask is False, so its state, weight decay and any norm that it
    takes leave the frozen ones out. Frozen leaves get updates of exactly zero. The result has the usual `init` and
    `update`.
