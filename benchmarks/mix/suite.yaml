# Model-written tasks for the speed and soak benchmarks. answers.yaml and chatty.yaml hold their answers.
format: 1
name: mix
environments:
  numpy: {library: numpy, requirements: [numpy==2.4.4], python: "3.11"}
  scipy.stats: {library: scipy, requirements: [scipy==1.17.1, numpy==2.4.4], python: "3.11"}
  pandas: {library: pandas, requirements: [pandas==3.0.2, numpy==2.4.4], python: "3.11"}
