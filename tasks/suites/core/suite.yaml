format: 1
name: core
description: Model-written tasks on new APIs of libraries in five domains.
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
  more-itertools:
    library: more_itertools
    domain: data-science
    requirements: [more-itertools==11.2.1]
    baseline: [more-itertools==10.1.0]
  yarl:
    library: yarl
    domain: web
    requirements: [yarl==1.25.1]
    baseline: [yarl==1.9.3]
  pydantic:
    library: pydantic
    domain: web
    requirements: [pydantic==2.14.4]
    baseline: [pydantic==2.5.2]
  sqlalchemy:
    library: sqlalchemy
    domain: web
    requirements: [sqlalchemy==2.1.10]
    baseline: [sqlalchemy==2.0.23]
  django:
    library: django
    domain: web
    requirements: [django==6.1.4]
    baseline: [django==4.2.7]
    python: "3.12"
  fastapi:
    library: fastapi
    domain: web
    requirements: [fastapi==0.168.4, httpx2==2.18.2]
    baseline: [fastapi==0.104.1, httpx==0.25.2]
  langchain-core:
    library: langchain_core
    domain: agent-tools
    requirements: [langchain-core==1.9.6]
    baseline: [langchain-core==0.0.8, packaging==23.2, pyyaml==6.0.1]
  langgraph:
    library: langgraph
    domain: agent-tools
    requirements: [langgraph==1.3.6]
  fastmcp:
    library: fastmcp
    domain: agent-tools
    requirements: [fastmcp==4.2.10]
  pydantic-ai:
    library: pydantic_ai
    domain: agent-tools
    requirements: [pydantic-ai-slim==2.82.0]
