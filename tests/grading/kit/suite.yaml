# Model-written tasks, one for each kind of API. `kit` is the library in ./lib.
format: 1
name: kinds
environments:
  kit: {library: kit, requirements: [./lib], baseline: [./old]}
  numpy: {library: numpy, requirements: [numpy==2.4.4], python: "3.11"}
  scipy: {library: scipy, requirements: [scipy==1.17.1, numpy==2.4.4], python: "3.11"}
  pandas: {library: pandas, requirements: [pandas==3.0.2, numpy==2.4.4], python: "3.11"}
  pydantic: {library: pydantic, requirements: [pydantic==2.13.3], python: "3.11"}
