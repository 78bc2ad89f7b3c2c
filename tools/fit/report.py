"""Prints how well the heads do, as Markdown tables."""

import torch
from examples import Examples
from networks import cross_linear
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as log_loss

COLUMNS = {
    "RAGTruth": ["ragtruth"],
    "AttributionBench": ["attributionbench"],
    "Near misses": ["statements", "copies", "near-misses", "advice", "names", "strangers"],
    "Figures and lists": ["tables", "everyday", "wordings"],
}


def auc(scores: Tensor, labels: Tensor) -> float:
    return float((scores[labels == 1, None] > scores[labels == 0]).float().mean())


def by_set(title: str, examples: Examples, scores: Tensor, cut: float) -> None:
    print(f"\n| {title} | AUC | True passed | False passed |\n| --- | --- | --- | --- |")
    for name in dict.fromkeys(examples.sets):
        own, labels = scores[examples.within(name)], examples.labels[examples.within(name)]
        passed = [100 * float((own[labels == label] >= cut).float().mean()) for label in (1, 0)]
        print(f"| {name} | {auc(own, labels):.3f} | {passed[0]:.1f} | {passed[1]:.1f} |")


def ablation(
    examples: Examples, weights: Tensor, penalty: float, trials: dict[str, list[Tensor]]
) -> None:
    """Fits the last step again to each trial's inputs, and gives its AUC on each kind of claim."""
    print(f"\n| The score | Log loss | {' | '.join(COLUMNS)} |")
    print("| --- " * (len(COLUMNS) + 2) + "|")
    labels = examples.labels
    masks = [
        torch.stack([examples.within(name) for name in sets]).any(0) for sets in COLUMNS.values()
    ]
    for name, inputs in trials.items():
        _, scores = cross_linear(torch.cat(inputs, dim=1), labels, weights, examples.folds, penalty)
        aucs = " | ".join(f"{auc(scores[mask], labels[mask]):.3f}" for mask in masks)
        print(f"| {name} | {log_loss(scores, labels, weights):.4f} | {aucs} |")
