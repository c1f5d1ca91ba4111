format: 1
name: frontier
environments:
  dataframely:
    library: dataframely
    domain: data-science
    requirements: [dataframely==3.1.2]
    baseline: [dataframely==2.6.0]
    python: "3.12"
  pointblank:
    library: pointblank
    domain: data-science
    requirements: [pointblank==1.1.1, pandas==3.0.6]
    baseline: [pointblank==0.19.0, pandas==3.0.0]
    python: "3.12"
  tokenizers:
    library: tokenizers
    domain: deep-learning
    requirements: [tokenizers==1.0.1]
    baseline: [tokenizers==0.22.2]
    python: "3.12"
  biotite:
    library: biotite
    domain: science
    requirements: [biotite==2.0.0]
    baseline: [biotite==1.6.0]
    python: "3.12"
  pyranges1:
    library: pyranges1
    domain: science
    requirements: [pyranges1==1.5.0, runlength==0.1.0]
    baseline: [pyranges1==1.2.0]
    python: "3.12"
  sqlglot:
    library: sqlglot
    domain: web
    requirements: [sqlglot==30.41.0]
    baseline: [sqlglot==30.8.0]
  playhouse:
    library: playhouse
    domain: web
    requirements: [peewee==4.5.5]
    baseline: [peewee==4.0.6]
  mcp:
    library: mcp
    domain: agent-tools
    requirements: [mcp==2.4.1]
    baseline: [mcp==1.27.2]
  pydantic-ai:
    library: pydantic_ai
    domain: agent-tools
    requirements: [pydantic-ai-slim==2.84.0]
    baseline: [pydantic-ai-slim==1.104.0]
  pydantic-ai-harness:
    library: pydantic_ai_harness
    domain: agent-tools
    requirements: [pydantic-ai-harness==0.81.0]
    baseline: [pydantic-ai-harness==0.3.0]
  langchain-core:
    library: langchain_core
    domain: agent-tools
    requirements: [langchain-core==1.9.8]
    baseline: [langchain-core==1.6.12]
  fastmcp:
    library: fastmcp
    domain: agent-tools
    requirements: [fastmcp==4.2.12]
    baseline: [fastmcp==4.1.1]
  uproot:
    library: uproot
    domain: science
    requirements: [uproot==5.7.9, scipy]
    baseline: [uproot==5.7.7]
  pymatgen:
    library: pymatgen
    domain: science
    requirements: [pymatgen-core==2026.12.15]
    baseline: [pymatgen-core==2026.10.16]
  awkward:
    library: awkward
    domain: science
    requirements: [awkward==2.16.0]
    baseline: [awkward==2.14.0]
  trimesh:
    library: trimesh
    domain: science
    requirements: [trimesh==5.2.6]
    baseline: [trimesh==5.1.1]
  ansys-units:
    library: ansys.units
    domain: science
    requirements: [ansys-units==0.15.0]
    baseline: [ansys-units==0.14.0]
  sqlspec:
    library: sqlspec
    domain: web
    requirements: [sqlspec==0.69.0, oracledb==26.2.0]
    baseline: [sqlspec==0.67.0, oracledb==26.2.0]
  wcwidth:
    library: wcwidth
    domain: web
    requirements: [wcwidth==0.9.6]
    baseline: [wcwidth==0.9.2]
  sqlalchemy:
    library: sqlalchemy
    domain: web
    requirements: [sqlalchemy==2.1.10]
    baseline: [sqlalchemy==2.1.5]
  graphql-core:
    library: graphql
    domain: web
    requirements: [graphql-core==3.3.2]
    baseline: [graphql-core==3.3.0]
  great-tables:
    library: great_tables
    domain: data-science
    requirements: [great-tables==1.3.0, pandas==3.0.6]
    baseline: [great-tables==1.1.0, pandas==3.0.6]
  pandera:
    library: pandera
    domain: data-science
    requirements: [pandera==0.37.1, pandas==3.0.6]
    baseline: [pandera==0.34.1, pandas==3.0.6]
  supervision:
    library: supervision
    domain: deep-learning
    requirements: [supervision==0.34.3]
    baseline: [supervision==0.31.0]
