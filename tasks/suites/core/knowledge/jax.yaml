# Model-written examples and prose for the jax APIs of the suite.

- api: jax.numpy.top_k
  examples:
    - |
      import jax
      import jax.numpy as jnp
      import numpy as np
      values, places = jnp.top_k(jnp.array([7, 1, 9, 4]), 3)
      print(values, places)  # [9 7 4] [2 0 3]
      print(jnp.top_k(jnp.array([[7, 1, 9], [2, 8, 5]]), 1, mode="smallest")[0])  # the least of each row

- api: jax.numpy.minmax
  examples:
    - |
      import jax
      import jax.numpy as jnp
      import numpy as np
      grades = jnp.array([3, 8, -1, 5])
      print(jnp.minmax(grades))  # -1 and 8
      print(jnp.minmax(grades, where=grades > 0, initial=(100, 0)))  # 3 and 8

- api: jax.numpy.quantile
  examples:
    - |
      import jax
      import jax.numpy as jnp
      import numpy as np
      sizes, counts = jnp.array([10.0, 20.0, 30.0]), jnp.array([1.0, 1.0, 6.0])
      print(jnp.quantile(sizes, jnp.array([0.2, 0.6]), method="inverted_cdf", weights=counts))  # [20. 30.]

- api: jax.lax.map
  examples:
    - |
      import jax
      import jax.numpy as jnp
      import numpy as np
      sides = jnp.arange(5.0)
      print(jax.lax.map(lambda side: side * side, sides, batch_size=2))  # two at a time, and then the one left over

- api: jax.nn.dot_product_attention
  examples:
    - |
      import jax
      import jax.numpy as jnp
      import numpy as np
      tokens = jnp.arange(6.0).reshape(1, 3, 1, 2) / 4  # batch, position, head, feature
      print(jax.nn.dot_product_attention(tokens, tokens, tokens).shape)  # (1, 3, 1, 2)
    - |
      import jax
      import jax.numpy as jnp
      import numpy as np
      tokens = jnp.eye(4).reshape(4, 1, 4)
      mixed = jax.nn.dot_product_attention(tokens, tokens, tokens, local_window_size=(1, 1))
      print((mixed[:, 0] > 0).sum(axis=1))  # [2 3 3 2]: each position sees itself and one on either side

- api: jax.nn.logmeanexp
  examples:
    - |
      import jax
      import jax.numpy as jnp
      import numpy as np
      log_odds = jnp.log(jnp.array([[1.0, 3.0], [10.0, 30.0]]))
      print(jnp.exp(jax.nn.logmeanexp(log_odds, axis=1)))  # [ 2. 20.]
    - |
      import jax
      import jax.numpy as jnp
      import numpy as np
      print(jax.nn.logmeanexp(jnp.array([-900.0, -900.0, 0.0]), where=jnp.array([True, True, False])))  # -900.0
