# What popular light packages have gained since a date, up to their latest releases: `apigym tasks recent@2025-06-01`.
# Each is mined when it is first selected. The small ones come first, for the sake of --limit.

format: 1
libraries:
- &since {library: humanize, domain: utilities, cutoff: $DATE}
- {<<: *since, library: packaging}
- {<<: *since, library: more-itertools, import_name: more_itertools}
- {<<: *since, library: cachetools}
- {<<: *since, library: boltons}
- {<<: *since, library: tomlkit}
- {<<: *since, library: attrs}
- {<<: *since, library: cattrs}
- {<<: *since, library: click}
- {<<: *since, library: structlog}
- {<<: *since, library: rich}
- {<<: *since, library: whenever}
- {<<: *since, library: babel}
- {<<: *since, library: yarl, domain: web}
- {<<: *since, library: marshmallow, domain: web}
- {<<: *since, library: msgspec, domain: web}
- {<<: *since, library: anyio, domain: web}
- {<<: *since, library: werkzeug, domain: web}
- {<<: *since, library: starlette, domain: web}
- {<<: *since, library: pydantic, domain: web}
- {<<: *since, library: fastapi, domain: web}
- {<<: *since, library: narwhals, domain: data-science}
- {<<: *since, library: shapely, domain: science}
- {<<: *since, library: pint, domain: science}
- {<<: *since, library: networkx, domain: science}
- {<<: *since, library: duckdb, domain: data-science}
- {<<: *since, library: xarray, domain: data-science}
# These add APIs by the hundred.
- {<<: *since, library: sqlalchemy, domain: web, max_tried: 150}
- {<<: *since, library: mcp, domain: agent-tools, max_tried: 150}
- {<<: *since, library: langchain-core, import_name: langchain_core, domain: agent-tools, max_tried: 150}
