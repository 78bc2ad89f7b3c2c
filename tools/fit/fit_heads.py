"""Fits a verifier's heads. tools/fit/main.ts runs this; it needs `pip install torch numpy`.

Usage: fit_heads.py FOLDER OUT.json

Everything that it prints is cross-validated within the examples for fitting.
"""

import hashlib
import json
import sys
from pathlib import Path

import torch
from examples import Examples, read_examples
from networks import Network, cross_fit, cross_linear, fit_hidden, shifted, stored
from report import ablation, by_set
from torch import Tensor

#: What each set's true and false examples count for. In all, about four in ten are false, and that
#: is the mix that the score is calibrated for.
SUPPORT_SHARES = {
    "ragtruth": (40, 20),
    "attributionbench": (9, 9),
    "asqa": (1, 0),
    "spoiled": (0, 5),
    "statements": (6, 6),
    "copies": (1, 2),
    "near-misses": (2, 2),
    "everyday": (3, 3),
    "wordings": (3, 3),
    "advice": (2, 3),
    "names": (2, 2),
    "strangers": (0, 3),
    "elsewhere": (0, 2),
    "tables": (5, 5),
}
#: Only RAGTruth says which words real chatbots get wrong.
WORD_SHARES = {**SUPPORT_SHARES, "ragtruth": (80, 50)}
CLAIM_SHARES = {"written": (3, 3), "ragtruth": (3, 2), "plain": (2, 0)}
ANSWER_SHARES = {
    "clapnq": (3, 3),
    "asqa": (3, 3),
    "squad": (8, 10),
    "squad others": (5, 5),
    "written": (5, 3),
    "long": (2, 1),
}
THRESHOLD = 0.5
LAST_PENALTY = 3e-4
#: The shares of claims and of right answers that may be judged otherwise.
FALSE_ALARMS = {"claim": 0.008, "answer": 0.09}


def by_layer(emphasis: list[float], width: int, parts: int) -> Tensor:
    """The upper layers say most about meaning, so the lower ones get less say."""
    return torch.tensor(emphasis).repeat_interleave(width // len(emphasis)).repeat(parts)


def fit_words(examples: Examples, of_signals: float = 8) -> tuple[Network, Tensor]:
    """Which words are unbacked. Also returns the score of each example's worst word."""
    rows, counts = examples.rows, [len(words) for words in examples.words]
    signals = torch.tensor([word for row in rows for word in row["wordSignals"]]).half()
    inputs = torch.cat([torch.cat(examples.words), signals], dim=1)
    labels = torch.tensor(
        [
            float(label)
            for row, count in zip(rows, counts, strict=True)
            for label in row.get("wordLabels", [-1] * count)
        ]
    )
    owner = torch.arange(len(rows)).repeat_interleave(torch.tensor(counts))
    # One wrong word among twenty matters as much as a sentence that is all wrong.
    wrong = torch.zeros(len(rows)).index_add(0, owner, labels.clamp(min=0))
    each = examples.weights(WORD_SHARES)[owner] * torch.where(
        labels == 1, 5 / wrong[owner].sqrt(), 1
    )
    width = examples.opening.shape[1]
    emphasis = torch.cat(
        [by_layer([0.5, 0.7, 1, 1], width, 1), torch.full([signals.shape[1]], of_signals)]
    )

    def fit(chosen: Tensor) -> Network:
        known = chosen & (labels >= 0)
        return fit_hidden(inputs[known], labels[known], each[known], emphasis)

    network, scores = cross_fit(fit, inputs, examples.folds[owner])
    return network, torch.tensor([[one.max()] for one in scores.split(counts)])


def fit_support(examples: Examples) -> dict[str, Network]:
    labels, folds, weights = examples.labels, examples.folds, examples.weights(SUPPORT_SHARES)
    word, worst_word = fit_words(examples)
    states = torch.cat([examples.mean_word, examples.opening], dim=1)
    emphasis = by_layer([0.5, 0.7, 1, 1], examples.opening.shape[1], 2)
    sentence, whole = cross_linear(states, labels, weights, folds, 0.1, emphasis)

    # The last step is fitted to scores from other folds, which is what calibrates it.
    heads = {"the sentence head": whole[:, None], "the word head": worst_word}
    inputs = {"entailment": examples.entailment, **heads, **examples.signals()}
    support, scores = cross_linear(
        torch.cat([*inputs.values()], 1), labels, weights, folds, LAST_PENALTY
    )
    by_set("Support", examples, scores.sigmoid(), THRESHOLD)

    def without(*names: str) -> list[Tensor]:
        return [one for name, one in inputs.items() if name not in names]

    trials = {
        "As it is": without(),
        "Entailment alone": [examples.entailment],
        **{f"Without {name}": without(name) for name in inputs},
        "Without the words' signals": [*without("the word head"), fit_words(examples, 0)[1]],
        **{f"With {name}": [*without(), one] for name, one in examples.signals("unused").items()},
    }
    ablation(examples, weights, LAST_PENALTY, trials)
    return {"word": word, "sentence": sentence, "support": support}


def fit_claim(examples: Examples) -> Network:
    signals = torch.cat([*examples.signals().values()], dim=1)
    inputs = torch.cat([examples.mean_word, signals], dim=1)
    of_states = by_layer([1, 1, 0.5, 0.2], examples.opening.shape[1], 1)
    emphasis = torch.cat([of_states, torch.full([signals.shape[1]], 5)])
    weights = examples.weights(CLAIM_SHARES)
    network, scores = cross_linear(inputs, examples.labels, weights, examples.folds, 0.03, emphasis)
    # A claim that is taken for chatter is never checked, which is the worse mistake.
    cut = min(0, float(scores[examples.labels == 1].quantile(FALSE_ALARMS["claim"])))
    by_set("Is it a claim?", examples, scores, cut)
    return shifted(network, -cut)


def fit_answer(examples: Examples) -> Network:
    states = torch.cat([examples.mean_word, examples.opening, examples.first], dim=1)
    emphasis = by_layer([0.3, 0.3, 0.4, 1], examples.opening.shape[1], 3)
    weights = examples.weights(ANSWER_SHARES)
    network, scores = cross_linear(states, examples.labels, weights, examples.folds, 0.03, emphasis)
    right = scores[examples.within("squad") & (examples.labels == 1)]
    cut = float(right.quantile(FALSE_ALARMS["answer"]))
    by_set("Does it answer?", examples, scores, cut)
    return shifted(network, -cut)


def main(folder: Path, out: Path) -> None:
    support, claim = read_examples(folder, "support"), read_examples(folder, "claim")
    networks = fit_support(support)
    networks["claim"] = fit_claim(claim)
    networks["answer"] = fit_answer(read_examples(folder, "answer"))
    heads = {
        "threshold": THRESHOLD,
        "signals": {"support": [*support.signals()], "claim": [*claim.signals()]},
        "networks": {name: stored(network) for name, network in networks.items()},
    }
    fitted = hashlib.sha256(json.dumps(heads).encode()).hexdigest()[:8]
    out.write_text(
        json.dumps({"format": "citeloop-heads", "version": 1, "fitted": fitted, **heads})
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
