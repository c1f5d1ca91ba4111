# The libraries and releases of NovelAPIBench (arXiv 2606.03657). Each is built by mining when it is first selected.

format: 1
libraries:
- {library: numpy, domain: data-science, old: "1.26.2", new: "2.4.4"}
- {library: pandas, domain: data-science, old: "2.1.3", new: "3.0.2"}
- {library: scipy, domain: data-science, old: "1.11.4", new: "1.17.1"}
- {library: django, domain: web, old: "4.2.7", new: "5.2.13"}
- {library: fastapi, domain: web, old: "0.104.1", new: "0.136.1"}
- {library: flask, domain: web, old: "3.0.0", new: "3.1.3"}
- {library: httpx, domain: web, old: "0.25.2", new: "0.28.1"}
- {library: pydantic, domain: web, old: "2.5.2", new: "2.13.3"}
- {library: sqlalchemy, domain: web, old: "2.0.23", new: "2.0.49"}
- {library: fastmcp, domain: agent-tools, cutoff: 2023-12-01, new: "3.2.4"}
- {library: langgraph, domain: agent-tools, cutoff: 2023-12-01, new: "1.1.10"}

# Dating would install up to 16 releases in between, at 50 MB to 3 GB apiece.
- {library: ase, domain: science, old: "3.22.1", new: "3.28.0", dates: false}
- {library: astropy, domain: science, old: "6.0.0", new: "7.2.0", beside: [scipy], dates: false}
- {library: MDAnalysis, domain: science, old: "2.6.1", new: "2.10.0", dates: false}
- {library: pymatgen, domain: science, old: "2023.11.12", new: "2026.3.23", dates: false}
- {library: rdkit, domain: science, old: "2023.9.2", new: "2026.3.1", dates: false}
- {library: scanpy, domain: science, old: "1.9.6", new: "1.11.5", dates: false}

# These need torch, so they come last, where a --limit seldom reaches.
- {library: deepchem, domain: science, old: "2.7.1", new: "2.8.0", beside: [torch], dates: false}
- {library: torch, domain: deep-learning, old: "2.1.1", new: "2.11.0", dates: false}
# Most of their thousands of new APIs are models, whose examples need weights.
- {library: transformers, domain: deep-learning, old: "4.35.2", new: "5.7.0", beside: [torch], dates: false, max_tried: 300}
- {library: diffusers, domain: deep-learning, old: "0.24.0", new: "0.38.0", beside: [torch, transformers], dates: false, max_tried: 300}
