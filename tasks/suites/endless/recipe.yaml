# Whole libraries that import quickly and have examples in most docstrings. Each is mined when it is first selected.
# Their APIs aren't new, so the suite is one invented release of each. `apigym invent endless` gives more.

format: 1
invent: {seed: 0}
libraries:
- &whole {library: humanize, new: "4.17.0", domain: utilities, whole: true, wide: false, strengthen: false, dates: false}
- {<<: *whole, library: more-itertools, import_name: more_itertools, new: "11.2.1"}
- {<<: *whole, library: boltons, new: "26.2.0"}
- {<<: *whole, library: pydash, new: "8.1.0"}
- {<<: *whole, library: sortedcontainers, new: "2.4.0"}
- {<<: *whole, library: pyrsistent, new: "0.20.0"}
# toolz.curried would repeat every task.
- {<<: *whole, library: toolz, new: "1.2.0", apis: [toolz.itertoolz, toolz.functoolz, toolz.dicttoolz, toolz.recipes]}
- {<<: *whole, library: babel, new: "2.19.0", held_out: true}
- {<<: *whole, library: shapely, new: "2.2.0", domain: science, held_out: true}
- {<<: *whole, library: fluids, new: "1.3.1", domain: science}
- {<<: *whole, library: ht, new: "1.2.0", domain: science}
- {<<: *whole, library: chemicals, new: "1.5.2", domain: science}
- {<<: *whole, library: petl, new: "1.8.2", domain: data-science}
- {<<: *whole, library: numpy, new: "2.5.5", domain: data-science}
# The rest of scipy is slower to import and to run.
- {<<: *whole, library: scipy, new: "1.18.1", domain: science, apis: [scipy.special]}
