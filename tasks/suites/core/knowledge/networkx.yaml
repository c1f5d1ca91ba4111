# Model-written examples and prose for the networkx APIs of the suite.

- api: networkx.PlanarEmbedding.faces
  mechanism: >-
    Get the embedding as the second item of `networkx.check_planarity`. The unbounded outer region is yielded like any
    other, each walk lists its nodes without repeating the first at the end, and a connected graph with n nodes and m >
    0 edges gives m - n + 2 walks.
  examples:
    - |
      import networkx as nx
      is_planar, embedding = nx.check_planarity(nx.Graph(["ab", "bc", "ca", "cd"]))
      for walk in embedding.faces():
          print(walk)  # the triangle, and a walk that goes out to d and back

- api: networkx.from_numpy_array
  examples:
    - |
      import networkx as nx
      import numpy as np
      gaps = np.array([[np.inf, 0.0], [2.5, np.inf]])
      graph = nx.from_numpy_array(gaps, create_using=nx.DiGraph, nonedge=np.inf)
      print(graph.edges(data="weight"))  # [(0, 1, 0.0), (1, 0, 2.5)]

- api: networkx.dfs_preorder_nodes
  examples:
    - |
      import networkx as nx

      ring = nx.cycle_graph(5)
      print(
          list(nx.dfs_preorder_nodes(ring, 0, sort_neighbors=lambda nodes: sorted(nodes, reverse=True)))
      )  # [0, 4, 3, 2, 1]

- api: networkx.tree_broadcast_time
  mechanism: >-
    In each round, every node that has the message passes it to at most one neighbour. The result is the number of
    rounds that the best schedule takes to reach the whole tree.
  examples:
    - |
      import networkx as nx
      star = nx.star_graph(3)
      print(nx.tree_broadcast_time(star, 0))  # 3: the hub tells one leaf in each round
      print(nx.tree_broadcast_time(nx.path_graph(5)))  # 4: from the worst start, which is an end
