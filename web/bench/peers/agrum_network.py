"""Every marginal of a BIF network, by pyAgrum's junction tree on one thread."""

import json
import pathlib
import sys
import tempfile
import timeit

import pyagrum


def marginals(network):
    inference = pyagrum.LazyPropagation(network)
    inference.setNumberOfThreads(1)
    inference.makeInference()
    return {name: inference.posterior(name) for name in network.names()}


def least(work):
    return 1000 * min(timeit.repeat(work, number=1, repeat=3))


with tempfile.TemporaryDirectory() as folder:
    path = pathlib.Path(folder, "network.bif")
    path.write_text(json.load(sys.stdin)["source"], encoding="utf-8")
    network = pyagrum.loadBN(str(path))
    times = {"read": least(lambda: pyagrum.loadBN(str(path)))}

times["infer"] = least(lambda: marginals(network))
means = {name: table.tolist() for name, table in marginals(network).items()}
print(json.dumps({"version": pyagrum.__version__, "times": times, "means": means}))
