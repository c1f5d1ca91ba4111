format: 1
name: core-c
description: Model-written tasks on new APIs of data-science, deep-learning and science libraries.
environments:
  pandas:
    library: pandas
    domain: data-science
    requirements: [pandas==3.1.2, tzdata]
    baseline: [pandas==2.1.3]
    python: "3.12"
  polars:
    library: polars
    domain: data-science
    requirements: [polars==2.2.0]
    baseline: [polars==0.19.18]
    python: "3.12"
  scipy:
    library: scipy
    domain: data-science
    requirements: [scipy==1.18.1]
    baseline: [scipy==1.11.4]
    python: "3.12"
  scikit-learn:
    library: sklearn
    domain: data-science
    requirements: [scikit-learn==1.10.0]
    baseline: [scikit-learn==1.3.2]
    python: "3.12"
  jax:
    library: jax
    domain: deep-learning
    requirements: [jax==0.12.1]
    baseline: [jax==0.4.20, jaxlib==0.4.20]
    python: "3.12"
  optax:
    library: optax
    domain: deep-learning
    requirements: [optax==0.2.9]
    baseline: [optax==0.1.7, jax==0.4.20, jaxlib==0.4.20]
    python: "3.12"
  tokenizers:
    library: tokenizers
    domain: deep-learning
    requirements: [tokenizers==1.0.0]
    baseline: [tokenizers==0.15.0]
    python: "3.12"
  shapely:
    library: shapely
    domain: science
    requirements: [shapely==2.2.0]
    baseline: [shapely==2.0.2]
    python: "3.12"
  networkx:
    library: networkx
    domain: science
    requirements: [networkx==3.7, numpy]
    baseline: [networkx==3.2.1, numpy]
    python: "3.12"
  astropy:
    library: astropy
    domain: science
    requirements: [astropy==8.0.3, scipy]
    baseline: [astropy==6.0.0, scipy]
    python: "3.12"
