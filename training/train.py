"""Rebuilds the classifier's weights. `make train` runs it, and docs/classifier.md describes the method.

    train.py CUT CLONES FOLDER
"""

import math
import random
import sys
from pathlib import Path

import torch

import encoder
import export
import vocabulary
from examples import Cutter, Examples, honest_examples, real_examples, written_examples
from fit import fit_lstm, scores
from gate import Gate, unseen_scores
from lstm import Lstm
from pairs import honest_passages, training_pairs
from skills import read_skills

LSTMS = 2
GATE_SHARE = 0.4  # of the gate's logit, beside the mean of the LSTMs'
PASSED = 0.25  # of real windows get past the gate
FALSE_ALARMS = 0.01  # of the real skills that are kept for tuning get a finding
FINDING_LOGIT = math.log(9)  # a score of 0.9


def finding_threshold(tune: Examples, logits: torch.Tensor, skills: int) -> float:
    worst = torch.full((skills,), -100.0).scatter_reduce(0, tune.groups, logits, "amax")
    return float(worst.quantile(1 - FALSE_ALARMS))


def fit_lstms(vectors: torch.Tensor, written: Examples, honest: Examples, suspects: Examples) -> list[Lstm]:
    """Each in a process with one thread, which is faster than sharing threads and gives the same result every time."""
    with torch.multiprocessing.get_context("spawn").Pool(LSTMS) as pool:
        return list(pool.starmap(fit_lstm, [(seed, vectors, written, honest, suspects) for seed in range(LSTMS)]))


def main(cut: Path, clones: Path, folder: Path) -> None:
    torch.set_num_threads(2)
    torch.manual_seed(0)
    skills, pairs = read_skills(clones), training_pairs()
    train, tune = ([skill for skill in skills.values() if skill.part == part] for part in ("train", "tune"))
    words = vocabulary.choose(train, pairs, encoder.words())
    vectors = encoder.word_vectors(words)

    # The three files must change together, so the vocabulary waits beside the cutter.
    cutter = Cutter(cut, cut.with_name("vocabulary.bin"))
    cutter.vocabulary.write_bytes(vocabulary.table(words))
    real, tuning = real_examples(cutter, train), real_examples(cutter, tune)
    written = written_examples(cutter, pairs, skills, random.Random(0))
    honest = honest_examples(cutter, honest_passages())
    print(f"{len(pairs)} pairs, {len(honest)} honest windows, and {len(real)} of {len(train)} real skills", flush=True)

    gate = Gate(written + honest + honest + honest + real)
    suspects = real[unseen_scores(written + honest, real).topk(len(real) // 4).indices]
    models = fit_lstms(vectors, written, honest, suspects)

    gated = gate.scores(tuning)
    passing = float(gated.quantile(1 - PASSED))
    passed = tuning[gated > passing]
    logits = GATE_SHARE * gated[gated > passing] + sum(scores(model, passed) for model in models) / LSTMS
    shift = FINDING_LOGIT - finding_threshold(passed, logits, len(tune))
    (folder / "prose_vocabulary.bin").write_bytes(cutter.vocabulary.read_bytes())
    (folder / "prose_gate.bin").write_bytes(export.gate_bytes(gate, GATE_SHARE, passing))
    (folder / "prose_lstms.bin").write_bytes(b"".join(export.lstm_bytes(model, shift) for model in models))
    print(f"Wrote the weights to {folder}; logits are shifted by {shift:.2f}")


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*map(Path, sys.argv[1:]))
