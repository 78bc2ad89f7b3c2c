"""Reads the examples that tools/fit/main.ts wrote, with the frozen model's states for each."""

import json
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

FOLDS = 5
LOGITS = 3


@dataclass
class Examples:
    """Every tensor has a row for each example."""

    rows: list[dict]
    labels: Tensor
    sets: np.ndarray
    #: Examples from one source are in one fold, so that a score from the others is an honest one.
    folds: Tensor
    #: The frozen model's own three probabilities.
    entailment: Tensor
    opening: Tensor
    first: Tensor
    mean_word: Tensor
    #: For each example, a row for each word.
    words: list[Tensor]

    def within(self, name: str) -> Tensor:
        return torch.from_numpy(self.sets == name)

    def signals(self, kind: str = "signals") -> dict[str, Tensor]:
        """A column for each."""
        return {
            name: torch.tensor([[float(row[kind][name])] for row in self.rows])
            for name in self.rows[0][kind]
        }

    def weights(self, shares: dict[str, tuple[float, float]]) -> Tensor:
        """Gives the true and the false examples of each set their shares of the whole."""
        weights = torch.zeros(len(self.rows))
        for name, pair in shares.items():
            for label, share in zip((1, 0), pair, strict=True):
                chosen = self.within(name) & (self.labels == label)
                weights[chosen] = share / max(1, int(chosen.sum()))
        return weights / weights.mean()


def read_examples(folder: Path, task: str) -> Examples:
    rows = json.loads((folder / f"{task}.json").read_text())
    logits, states = [], []
    for row in rows:
        floats = torch.from_numpy(np.fromfile(folder / row["states"], dtype=np.float32))
        logits.append(floats[:LOGITS].clone())
        states.append(floats[LOGITS:].reshape(2 + len(row["second"].split()), -1).half())
    return Examples(
        rows=rows,
        labels=torch.tensor([float(row["label"]) for row in rows]),
        sets=np.array([row["set"] for row in rows]),
        folds=torch.tensor([zlib.crc32(row["group"].encode()) % FOLDS for row in rows]),
        entailment=torch.stack(logits).softmax(1),
        opening=torch.stack([one[0] for one in states]).float(),
        first=torch.stack([one[1] for one in states]).float(),
        mean_word=torch.stack([one[2:].float().mean(0) for one in states]),
        words=[one[2:] for one in states],
    )
