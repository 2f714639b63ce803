"""The gate, which scanner/classifier/gate.c runs: logistic regression on a window's words and pairs of words."""

import numpy
import torch
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from examples import Examples

BITS = 20
DAMPING = 10  # keeps the few words of a short window from counting for too much


def features(examples: Examples) -> sparse.csr_matrix:
    tokens = examples.tokens.numpy().astype(numpy.int64)
    keys = numpy.concatenate([tokens, numpy.where(tokens[:, 1:] >= 0, tokens[:, :-1] + 1 << 17 | tokens[:, 1:], -1)], 1)
    rows, places = numpy.nonzero(keys >= 0)
    columns = keys[rows, places].astype(numpy.uint64) * numpy.uint64(0x9E3779B97F4A7C15) >> numpy.uint64(64 - BITS)
    present = sparse.csr_matrix((numpy.ones(len(rows)), (rows, columns)), shape=(len(tokens), 2**BITS)).sign()
    return sparse.diags(1 / numpy.sqrt(present.getnnz(1) + DAMPING)) @ present


class Gate:
    def __init__(self, examples: Examples) -> None:
        self.model = LogisticRegression(C=10, solver="liblinear", dual=True, tol=0.01, random_state=0)
        self.model.fit(features(examples), (examples.kinds >= 0).numpy())

    def scores(self, examples: Examples) -> torch.Tensor:
        return torch.tensor(self.model.decision_function(features(examples))).float()


def unseen_scores(written: Examples, real: Examples) -> torch.Tensor:
    """Scores each real window with a gate that never saw its skill, which shows where false alarms come from."""
    result = torch.zeros(len(real))
    for half in (real.groups % 2 == 0, real.groups % 2 == 1):
        result[half] = Gate(written + real[~half]).scores(real[half])
    return result
