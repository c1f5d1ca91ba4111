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
  einx:
    library: einx
    domain: deep-learning
    requirements: [einx==0.4.3]
    baseline: [einx==0.3.0]
    python: "3.12"
  onnx-ir:
    library: onnx_ir
    domain: deep-learning
    requirements: [onnx-ir==1.2.0]
    baseline: [onnx-ir==0.1.15, packaging==26.0]
    python: "3.12"
  hist:
    library: hist
    domain: science
    requirements: [hist==2.12.1]
    baseline: [hist==2.9.2]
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
  whenever:
    library: whenever
    domain: web
    requirements: [whenever==0.11.1, tzdata]
    baseline: [whenever==0.10.0, tzdata]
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
  peewee:
    library: peewee
    domain: web
    requirements: [peewee==4.5.5]
    baseline: [peewee==4.0.6]
  anyio:
    library: anyio
    domain: web
    requirements: [anyio==4.16.0]
    baseline: [anyio==4.13.0]
  icalendar:
    library: icalendar
    domain: web
    requirements: [icalendar==7.3.3]
    baseline: [icalendar==7.1.2]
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
