"""Fits small networks, and writes them as src/models/heads/network.ts reads them."""

import base64
from collections.abc import Callable

import torch
from examples import FOLDS
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as log_loss

#: Each layer's weights and bias.
Network = list[tuple[Tensor, Tensor]]
EPOCHS, RATE, DECAY = 2, 5e-4, 3.0


def run(network: Network, inputs: Tensor) -> Tensor:
    values = inputs
    for depth, (weights, bias) in enumerate(network):
        values = (values.relu() if depth else values) @ weights.T + bias
    return values[:, 0]


def on_raw_inputs(network: Network, mean: Tensor, scale: Tensor) -> Network:
    """For a network that was fitted to `(inputs - mean) * scale`. It is rounded as it is stored."""
    rounded = [
        ((weights * (1 if depth else scale)).detach().half().float(), bias.detach())
        for depth, (weights, bias) in enumerate(network)
    ]
    weights, bias = rounded[0]
    return [(weights, bias - weights @ mean), *rounded[1:]]


def fit_linear(
    inputs: Tensor, labels: Tensor, weights: Tensor, penalty: float, emphasis: Tensor | float = 1
) -> Network:
    """A logistic regression. An input with less `emphasis` is held closer to having no effect."""
    mean, scale = inputs.mean(0), emphasis / inputs.std(0).clamp(min=0.01)
    scaled = (inputs - mean) * scale
    network = [(torch.zeros(1, len(mean), requires_grad=True), torch.zeros(1, requires_grad=True))]
    search = torch.optim.LBFGS(network[0], max_iter=60, line_search_fn="strong_wolfe")

    def step() -> Tensor:
        search.zero_grad()
        loss = log_loss(run(network, scaled), labels, weights / weights.mean())
        loss = loss + penalty * network[0][0].square().sum()
        loss.backward()
        return loss

    search.step(step)
    return on_raw_inputs(network, mean, scale)


def fit_hidden(inputs: Tensor, labels: Tensor, weights: Tensor, emphasis: Tensor) -> Network:
    """A network with one small hidden layer. The inputs are many, and come as 16-bit floats."""
    torch.manual_seed(0)
    sample = inputs[::10].float()
    mean, scale = sample.mean(0), emphasis / sample.std(0).clamp(min=0.01)
    layers = [torch.nn.Linear(len(mean), 32), torch.nn.Linear(32, 1)]
    network = [(layer.weight, layer.bias) for layer in layers]
    search = torch.optim.AdamW([part for layer in network for part in layer], weight_decay=DECAY)
    batches = [batch for _ in range(EPOCHS) for batch in torch.randperm(len(inputs)).split(256)]
    for done, batch in enumerate(batches):
        search.param_groups[0]["lr"] = RATE * (1 - done / len(batches))
        search.zero_grad()
        scores = run(network, (inputs[batch].float() - mean) * scale)
        log_loss(scores, labels[batch], weights[batch] / weights.mean()).backward()
        search.step()
    return on_raw_inputs(network, mean, scale)


def cross_fit(
    fit: Callable[[Tensor], Network], inputs: Tensor, folds: Tensor
) -> tuple[Network, Tensor]:
    """`fit` takes the rows to use. Returns the fit to all, and each row's out-of-fold score."""
    scores = torch.zeros(len(folds))
    for fold in range(FOLDS):
        scores[folds == fold] = run(fit(folds != fold), inputs[folds == fold].float())
    return fit(folds >= 0), scores


def cross_linear(
    inputs: Tensor,
    labels: Tensor,
    weights: Tensor,
    folds: Tensor,
    penalty: float,
    emphasis: Tensor | float = 1,
) -> tuple[Network, Tensor]:
    return cross_fit(
        lambda rows: fit_linear(inputs[rows], labels[rows], weights[rows], penalty, emphasis),
        inputs,
        folds,
    )


def shifted(network: Network, by: float) -> Network:
    weights, bias = network[-1]
    return [*network[:-1], (weights, bias + by)]


def stored(network: Network) -> list[dict]:
    return [
        {
            "weights": base64.b64encode(weights.half().numpy().tobytes()).decode(),
            "bias": [round(value, 5) for value in bias.tolist()],
        }
        for weights, bias in network
    ]
