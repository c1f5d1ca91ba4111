format: 1
name: core-b
description: Model-written tasks on new APIs of web, agent-tools and data-science libraries.
environments:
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
