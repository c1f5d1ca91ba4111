format: 1
name: frontier
environments:
  pyranges1:
    library: pyranges1
    domain: science
    requirements: [pyranges1==1.5.0, runlength==0.1.0]
    baseline: [pyranges1==1.2.0]
    python: "3.12"
