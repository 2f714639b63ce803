"""Writes the weights as scanner/classifier/ reads them: 8-bit integers with scales, little-endian."""

import struct

import torch
from torch import Tensor, nn

from gate import Gate
from lstm import Lstm

LEVEL_ZERO, TILE_ROWS, TILE_COLUMNS = 63, 32, 4  # see layer.h


def layer(weights: Tensor, biases: Tensor) -> bytes:
    padding = -len(weights) % TILE_ROWS
    weights, biases = nn.functional.pad(weights, (0, 0, 0, padding)), nn.functional.pad(biases, (0, padding))
    scales = weights.abs().amax(1).clamp(min=1e-9) / 127
    whole = (weights / scales.unsqueeze(1)).round()
    tiles = whole.reshape(len(whole) // TILE_ROWS, TILE_ROWS, -1, TILE_COLUMNS).transpose(1, 2)
    # An input x arrives as 63 x + 63, which the scales and biases undo.
    parts = tiles.to(torch.int8), scales / LEVEL_ZERO, biases - scales * whole.sum(1)
    return b"".join(part.numpy().tobytes() for part in parts)


def recurrent_layer(lstm: nn.LSTM) -> bytes:
    return layer(torch.cat([lstm.weight_ih_l0, lstm.weight_hh_l0], 1), lstm.bias_ih_l0 + lstm.bias_hh_l0)


def lstm_bytes(model: Lstm, shift: float) -> bytes:
    """`shift` is added to every logit of harm."""
    with torch.no_grad():
        embeddings = model.embedding(torch.arange(len(model.embedding.vectors)))
        return b"".join([
            recurrent_layer(model.forwards),
            recurrent_layer(model.backwards),
            layer(model.features.weight, model.features.bias),
            layer(model.purpose.weight, model.purpose.bias),
            layer(4 * torch.cat([model.harm.weight, model.kinds.weight]),
                  4 * torch.cat([model.harm.bias + shift / 4, model.kinds.bias])),
            (embeddings * LEVEL_ZERO + LEVEL_ZERO).round().to(torch.uint8).numpy().tobytes(),
        ])


def gate_bytes(gate: Gate, share: float, passing: float) -> bytes:
    """Every logit is multiplied by `share`."""
    weights = torch.tensor(gate.model.coef_[0])
    scale = float(weights.abs().max()) / 127
    whole: bytes = (weights / scale).round().to(torch.int8).numpy().tobytes()
    return struct.pack("<3f", share * scale, share * gate.model.intercept_[0], share * passing) + whole
