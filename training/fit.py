"""Fits an LSTM. Real windows far outnumber the written ones, so each epoch takes the hardest and a random few."""

from collections.abc import Iterator
from dataclasses import replace

import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from examples import PLACINGS, Examples
from lstm import Lstm
from vocabulary import CLASSES, SMALL_WORDS, UNKNOWN

BATCH, EPOCHS, RATE = 64, 10, 3e-3


def batches(examples: Examples, size: int) -> Iterator[Tensor]:
    """In random order, each of windows of about one length."""
    order = ((examples.tokens >= 0).sum(1) + 6 * torch.rand(len(examples))).argsort().split(size)
    return (order[index] for index in torch.randperm(len(order)))


def scores(model: Lstm, examples: Examples) -> Tensor:
    model.eval()
    result = torch.zeros(len(examples))
    with torch.no_grad():
        for index in batches(examples, 256):
            result[index] = model(examples.tokens[index], examples.purposes[index])[0]
    return result


def sample(examples: Examples, count: int) -> Examples:
    return examples[torch.randperm(len(examples))[:count]]


def neighbours(vectors: Tensor, written: Examples) -> Tensor:
    """For each word of the written passages, its nearest in meaning: synonyms, other forms and translations."""
    unit = nn.functional.normalize(vectors)
    table = torch.arange(len(vectors)).unsqueeze(1).repeat(1, 24)
    for tokens in written.tokens[written.tokens >= len(CLASSES)].unique().long().split(512):
        table[tokens] = (unit[tokens] @ unit.T).topk(table.shape[1]).indices
    return table


def reworded(tokens: Tensor, table: Tensor) -> Tensor:
    tokens = tokens.long()
    dice = torch.rand(tokens.shape).masked_fill(tokens < len(CLASSES), 1)
    others = table[tokens, torch.randint(table.shape[1], tokens.shape)]
    return torch.where(dice < 0.04, UNKNOWN, torch.where(dice < 0.14, others, tokens))


def terse(batch: Examples) -> Examples:
    """Drops most small words from a quarter of the windows, as the writers of real documentation do."""
    small = (batch.tokens >= len(CLASSES)) & (batch.tokens < len(CLASSES) + len(SMALL_WORDS))
    dropped = small & (torch.rand(small.shape) < 0.8) & (torch.rand(len(batch), 1) < 0.25)
    dropped[:, 0] &= ~(dropped | (batch.tokens < 0)).all(1)
    order = dropped.int().argsort(dim=1, stable=True)
    return replace(batch, tokens=batch.tokens.masked_fill(dropped, -1).gather(1, order),
                   marks=batch.marks.gather(1, order))


def loss_of(model: Lstm, batch: Examples, table: Tensor) -> Tensor:
    batch = terse(batch)
    harm, kinds, marks = model(reworded(batch.tokens, table), batch.purposes)
    present = batch.tokens >= 0
    binary = nn.functional.binary_cross_entropy_with_logits
    return (binary(harm, (batch.kinds >= 0).float())
            + nn.functional.cross_entropy(kinds, batch.kinds, ignore_index=-1, reduction="sum") / BATCH
            + 3 * binary(marks[present[:, :marks.shape[1]]], batch.marks[present].float()))


def fit_lstm(seed: int, vectors: Tensor, written: Examples, honest: Examples, suspects: Examples) -> Lstm:
    """`suspects` are the real windows that would get past the gate, the most suspect first."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    model = Lstm(vectors)
    average = AveragedModel(model, multi_avg_fn=get_ema_multi_avg_fn(0.998))
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    table = neighbours(vectors, written)
    hardest = suspects[torch.arange(len(suspects) // 5)]
    size = len(written) // PLACINGS
    for epoch in range(EPOCHS):
        if epoch % 3 == 0 and 0 < epoch < EPOCHS - 1:
            hardest = suspects[scores(model, suspects).topk(len(hardest)).indices]
        examples = (sample(written, 3 * size // 2) + sample(honest, len(honest) * 2 // 3)
                    + sample(hardest, size // 3) + sample(suspects, size // 2))
        optimiser.param_groups[0]["lr"] = RATE * min(1, 0.1 + 2 * (1 - epoch / EPOCHS))
        model.train()
        for index in batches(examples, BATCH):
            optimiser.zero_grad()
            loss_of(model, examples[index], table).backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1)
            optimiser.step()
            average.update_parameters(model)
        print(f"LSTM {seed}: epoch {epoch + 1} of {EPOCHS}", flush=True)
    model.load_state_dict(average.module.state_dict())
    return model
