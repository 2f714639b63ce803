"""The pretrained encoder that the classifier's word meanings are distilled from."""

import re

import torch
from transformers import AutoModel, AutoTokenizer

from vocabulary import UNSPACED

NAME = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
BATCH = 256


def words() -> list[str]:
    """The whole words of both encoders' vocabularies, commonest first. A script without spaces has only pieces."""
    english, multilingual = (AutoTokenizer.from_pretrained(name).get_vocab() for name in (ENGLISH, NAME))
    whole = [word for word in sorted(english, key=english.get) if word.isascii() and len(word) > 3]
    # It has "disappointed" and not "disappoint". A stem is also what a word's other forms start with.
    stems = [re.sub("(?<=.{5})(ed|ing|ment|ly)$", "", word) for word in whole]
    return (whole + stems
            + [piece.lstrip("▁").lower() for piece in sorted(multilingual, key=multilingual.get)
               if piece[0] == "▁" or UNSPACED.match(piece)])


def encode(texts: list[str]) -> torch.Tensor:
    """One vector for each text. Words of one meaning get like vectors in all of its 50 languages."""
    tokenizer, model = AutoTokenizer.from_pretrained(NAME), AutoModel.from_pretrained(NAME).eval()
    ids = tokenizer(texts, truncation=True, max_length=96)["input_ids"]
    order = sorted(range(len(texts)), key=lambda index: len(ids[index]))
    vectors = torch.zeros(len(texts), model.config.hidden_size)
    for start in range(0, len(order), BATCH):
        chosen = order[start:start + BATCH]
        batch = tokenizer.pad({"input_ids": [ids[index] for index in chosen]}, return_tensors="pt")
        mask = batch["attention_mask"].unsqueeze(-1)
        with torch.no_grad():
            vectors[chosen] = (model(**batch).last_hidden_state * mask).sum(1) / mask.sum(1)
    return vectors


def word_vectors(words: list[str]) -> torch.Tensor:
    """Turned to the main axes of the commonest words, half whitened, and of one length."""
    vectors = encode(words)
    vectors -= vectors[:20_000].mean(0)
    _, spreads, axes = torch.linalg.svd(vectors[:20_000], full_matrices=False)
    return torch.nn.functional.normalize(vectors @ axes.T / spreads.sqrt()) * vectors.shape[1] ** 0.5
