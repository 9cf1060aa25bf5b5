"""The regression and the chain of workloads.js in BayesPy, with the bound after each sweep."""

import json
import sys
import time

import bayespy
import numpy
from bayespy.inference import VB
from bayespy.nodes import Gamma, GaussianARD, GaussianMarkovChain, SumMultiply


def regression(data, sweeps):
    start = time.perf_counter()
    inputs = numpy.array(data["X"])
    alpha = Gamma(1, 1)
    beta = Gamma(1, 1)
    w = GaussianARD(0, alpha, shape=(inputs.shape[1],))
    y = GaussianARD(SumMultiply("i,i", w, inputs), beta)
    y.observe(numpy.array(data["y"]))
    solver = VB(y, alpha, beta, w)
    for _ in range(sweeps):
        solver.update(repeat=1, verbose=False)
    times = {"whole": 1000 * (time.perf_counter() - start)}
    return times, {f"w[{j + 1}]": mean for j, mean in enumerate(w.get_moments()[0])}


def chain(data, sweeps):
    length = len(data["y"]) + 1
    gamma = GaussianARD(0, 1, shape=(1,), plates=(1,))
    x = GaussianMarkovChain([1], [[1 / 2]], gamma, [1 / 0.5], n=length)
    y = GaussianARD(SumMultiply("i,i", [0.5], x), 1 / 0.1)
    y.observe(numpy.array([0, *data["y"]]), mask=numpy.arange(length) > 0)
    solver = VB(y, gamma, x)
    times = []
    for _ in range(sweeps):
        start = time.perf_counter()
        solver.update(repeat=1, verbose=False)
        times.append(1000 * (time.perf_counter() - start))
    means = {f"x[{n}]": mean for n, mean in enumerate(x.get_moments()[0].ravel())}
    return {"sweep": min(times)}, {**means, "gamma": gamma.get_moments()[0].item()}


workload = json.load(sys.stdin)
data, sweeps = workload["options"]["data"], workload["sweeps"]
if workload["contest"] == "chain":
    times, means = chain(data, sweeps)
else:
    runs = [regression(data, sweeps) for _ in range(3)]
    times, means = min(runs, key=lambda run: run[0]["whole"])
print(json.dumps({"version": bayespy.__version__, "times": times, "means": means}))
