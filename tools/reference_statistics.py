"""Writes test/fixtures/scipy.json: SciPy's and statsmodels' results for the Lab's statistics.

pip install scipy statsmodels
python tools/reference_statistics.py > test/fixtures/scipy.json
"""

import json
from typing import Any

import numpy as np
import scipy
from numpy.typing import NDArray
from scipy import stats
from statsmodels.stats.multitest import multipletests

Array = NDArray[np.float64]
RESAMPLES = 200_000


def figure(columns: Array) -> Array:
    """The mean of one column, or the F1 of the means of two. Items are on the last axis."""
    means = columns.mean(axis=-1)
    return means[0] if len(means) == 1 else 2 * means[0] * means[1] / (means[0] + means[1])


def paired_case(name: str, a: Array, b: Array, rng: np.random.Generator) -> dict[str, Any]:
    items = a.shape[1]
    both = np.concatenate([a, b], axis=1)

    # SciPy resamples positions in `both`, so that an item's recall and precision move together.
    def difference(left: NDArray[np.int64], right: NDArray[np.int64], axis: int) -> Array:
        del axis
        return figure(both[:, left.astype(int)]) - figure(both[:, right.astype(int)])

    data = (np.arange(items), items + np.arange(items))
    options = {"n_resamples": RESAMPLES, "batch": 10_000, "vectorized": True, "rng": rng}
    test = stats.permutation_test(data, difference, permutation_type="samples", **options)
    bootstrap = stats.bootstrap(data, difference, paired=True, method="percentile", **options)
    return {
        "name": name,
        "a": a.tolist(),
        "b": b.tolist(),
        "exact": 2**items <= RESAMPLES,
        "p": float(test.pvalue),
        "interval": list(bootstrap.confidence_interval),
    }


def main() -> None:
    rng = np.random.default_rng(1)
    paired = []
    for name, columns, items, gain in [
        ("a mean of 12", 1, 12, 20),
        ("an F1 of 14", 2, 14, 15),
        ("a mean of 60", 1, 60, 6),
        ("an F1 of 80", 2, 80, 3),
        ("no effect in 40", 1, 40, 0),
    ]:
        b = rng.integers(10, 90, (columns, items)).astype(float)
        a = np.clip(b + rng.normal(gain, 25, b.shape).round(), 0, 100)
        paired.append(paired_case(name, a, b, rng))

    p_values = [0.04, 0.001, 0.03, 0.5, 0.03, 0.011]
    shares = [(0, 5), (7, 20), (30, 30)]
    print(
        json.dumps(
            {
                "scipy": scipy.__version__,
                "paired": paired,
                "mcnemar": [
                    [up, down, stats.binomtest(up, up + down).pvalue]
                    for up, down in [(9, 1), (3, 8), (25, 12)]
                ],
                "holm": [p_values, multipletests(p_values, method="holm")[1].tolist()],
                "wilson": [
                    [k, n, list(stats.binomtest(k, n).proportion_ci(method="wilson"))]
                    for k, n in shares
                ],
            }
        )
    )


if __name__ == "__main__":
    main()
