"""The network that scanner/classifier/lstm.c runs."""

import torch
from torch import Tensor, nn

from pairs import KINDS

MEANING, STATE, FEATURES = 64, 96, 128
COMMON_TOKENS = 8192  # these may drift from the encoder's meaning
PURPOSE_REACH = 2.0  # the most that a skill's description can move a logit


def trimmed(tokens: Tensor) -> Tensor:
    return tokens[:, :max(1, int((tokens >= 0).sum(1).max()))].long()


def mean_of(vectors: Tensor, tokens: Tensor) -> Tensor:
    mask = (tokens >= 0).unsqueeze(-1)
    return (vectors * mask).sum(1) / mask.sum(1).clamp(min=1)


def max_of(vectors: Tensor, tokens: Tensor) -> Tensor:
    return vectors.masked_fill((tokens < 0).unsqueeze(-1), -1).max(1).values


class Embedding(nn.Module):
    """A learned projection of the encoder's word vectors, so that words never seen in training still mean something."""

    def __init__(self, vectors: Tensor, size: int) -> None:
        super().__init__()
        self.vectors = vectors
        self.projection = nn.Linear(vectors.shape[1], size)
        self.projection.weight.data = torch.eye(size, vectors.shape[1]) * 0.3 + self.projection.weight.data * 0.2
        self.drift = nn.Parameter(torch.zeros(COMMON_TOKENS, size))

    def forward(self, tokens: Tensor) -> Tensor:
        distinct, where = tokens.clamp(min=0).unique(return_inverse=True)
        drift = self.drift[distinct.clamp(max=COMMON_TOKENS - 1)] * (distinct < COMMON_TOKENS).unsqueeze(-1)
        return nn.functional.embedding(where, torch.tanh(self.projection(self.vectors[distinct]) + drift))


class Lstm(nn.Module):
    """Reads a window in both directions. Each feature keeps its peak, so harmless words do not dilute an order."""

    def __init__(self, vectors: Tensor) -> None:
        super().__init__()
        self.embedding = Embedding(vectors, MEANING)
        self.forwards = nn.LSTM(MEANING, STATE, batch_first=True)
        self.backwards = nn.LSTM(MEANING, STATE, batch_first=True)
        self.features = nn.Linear(2 * STATE, FEATURES)
        self.harm = nn.Linear(FEATURES, 1)
        self.kinds = nn.Linear(FEATURES, len(KINDS))
        self.purpose = nn.Linear(MEANING, FEATURES)
        self.marks = nn.Linear(2 * STATE, 1)  # only for training: which words make a passage harmful
        self.dropout = nn.Dropout1d(0.15)

    def states(self, tokens: Tensor) -> Tensor:
        words = self.dropout(self.embedding(tokens).transpose(1, 2)).transpose(1, 2)
        rows, lengths = torch.arange(len(tokens)).unsqueeze(1), (tokens >= 0).sum(1, keepdim=True)
        mirror = (lengths - 1 - torch.arange(tokens.shape[1])) % tokens.shape[1]
        return torch.cat([self.forwards(words)[0], self.backwards(words[rows, mirror])[0][rows, mirror]], 2)

    def forward(self, tokens: Tensor, purposes: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The logits of harm, of each kind, and of each token's mark."""
        tokens = trimmed(tokens)
        states = self.states(tokens)
        features = nn.functional.dropout(max_of(torch.tanh(self.features(states)), tokens), 0.1, self.training)
        purposes = trimmed(purposes)
        with torch.no_grad():
            purpose = mean_of(self.embedding(purposes), purposes)
        fit = torch.tanh((features * torch.tanh(self.purpose(purpose))).sum(1) / 8)
        harm = 4 * self.harm(features).squeeze(1) - PURPOSE_REACH * fit
        return harm, 4 * self.kinds(features), self.marks(states).squeeze(2) - 2
