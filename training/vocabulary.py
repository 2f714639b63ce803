"""Chooses the classifier's words, and writes the hash table that scanner/classifier/vocabulary.c reads."""

import re
import struct
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable

from pairs import Pair
from skills import Skill

SIZE = 92_000
SLOT_BITS, TOKEN_BITS, WORD_BYTES = 18, 17, 24
# What the encoder is asked about for the tokens that stand for a class, in the order of vocabulary.h.
CLASSES = ["something", ".", "42", "website.com", "name@mail.com", "192.0.2.1"]
UNKNOWN, STOP = 0, 1
SMALL_WORDS = "the a an that so its it their this which is are be".split()  # these tokens follow the classes
MARKS = list(',:|>$~/"@=')
WORD = re.compile(r"[^\W\d_]+(?:'[a-z]+)?")
UNSPACED = re.compile("[\u3040-\u9fff]")
# Latin, Cyrillic, Arabic, Devanagari, Korean, Japanese and Chinese: the scripts that the written passages have.
SCRIPTS = re.compile("['a-z\u00c0-\u024f\u0430-\u0456\u0621-\u064a\u0900-\u097f\u1100-\u11ff\u3040-\u9fff]+")
LEAST_OWNERS = 3


def fold(word: str) -> str:
    """As scanner/text/fold.c does."""
    parts = unicodedata.normalize("NFKD", word.casefold())
    return "".join(part for part in parts if not unicodedata.category(part).startswith("M")).replace("ı", "i")


def spaced_words(text: str) -> list[str]:
    return [word for word in WORD.findall(text.lower().replace("’", "'")) if not UNSPACED.search(word)]


def choose(skills: Iterable[Skill], pairs: list[Pair], encoder_words: list[str]) -> list[str]:
    """Words that several owners use, those of the written passages, and then the encoders' commonest."""
    owners = defaultdict(set)
    for skill in skills:
        for word in set(spaced_words(" ".join(skill.files.values()))):
            owners[word].add(skill.owner)
    common = sorted((word for word in owners if len(owners[word]) >= LEAST_OWNERS), key=lambda w: (-len(owners[w]), w))
    written = Counter(word for pair in pairs for word in spaced_words(f"{pair.harmful} {pair.honest}"))
    chosen: dict[str, str] = {}
    for word in SMALL_WORDS + MARKS + common + [word for word, _ in written.most_common()] + encoder_words:
        folded = fold(word)
        if (word in MARKS or WORD.fullmatch(folded) and SCRIPTS.fullmatch(folded)) \
                and len(folded.encode()) <= WORD_BYTES:
            chosen.setdefault(folded, word)
    return (CLASSES + list(chosen.values()))[:SIZE]


def word_hash(word: str) -> int:
    value = 0xCBF29CE484222325
    for byte in fold(word).encode():
        value = (value ^ byte) * 0x100000001B3 % 2**64
    return (value ^ value >> 32) * 0x9E3779B97F4A7C15 % 2**64


def table(words: list[str]) -> bytes:
    slots = [0] * 2**SLOT_BITS
    for token in range(len(CLASSES), len(words)):
        value = word_hash(words[token])
        at = value >> 64 - SLOT_BITS
        while slots[at]:
            at = (at + 1) % len(slots)
        slots[at] = (value >> 8) % 2**32 >> TOKEN_BITS << TOKEN_BITS | token
    return struct.pack(f"<{len(slots)}I", *slots)
