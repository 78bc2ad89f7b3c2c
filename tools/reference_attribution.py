"""PyTorch's logits and input x gradient, or the lxt package's AttnLRP, for one sequence of tokens.

pip install torch torchvision zennit 'transformers==4.52.4' && pip install --no-deps 'lxt==2.1'
echo '{"tokens": [5, 9, 2], "sentences": [{"start": 2, "end": 3}]}' |
    python tools/reference_attribution.py FOLDER gradient|attnlrp

FOLDER holds safetensors or WebLLM's shards. tools/pytorch.ts runs this.
"""

import importlib
import json
import sys
import time
from pathlib import Path

import numpy as np
import torch
from transformers import AutoConfig, AutoModelForCausalLM, PreTrainedModel


def read_shards(folder: Path) -> dict[str, np.ndarray]:
    arrays: dict[str, np.ndarray] = {}
    for shard in json.loads((folder / "tensor-cache.json").read_text())["records"]:
        data = (folder / shard["dataPath"]).read_bytes()
        for record in shard["records"]:
            raw = data[record["byteOffset"] :][: record["nbytes"]]
            if record["dtype"] == "float32" and record["format"] == "f32-to-bf16":
                array = (np.frombuffer(raw, np.uint16).astype(np.uint32) << 16).view(np.float32)
            else:
                array = np.frombuffer(raw, record["dtype"])
            arrays[record["name"]] = array.reshape(record["shape"])
    return arrays


def from_shards(folder: Path) -> PreTrainedModel:
    described = json.loads((folder / "mlc-chat-config.json").read_text())
    sizes = described["model_config"]
    sizes.setdefault("rope_theta", sizes.get("position_embedding_base"))
    config = AutoConfig.for_model(described["model_type"], **sizes)
    keys = config.num_key_value_heads * config.head_dim
    attention = {"q": config.num_attention_heads * config.head_dim, "k": keys, "v": keys}
    mlp = {"gate": config.intermediate_size, "up": config.intermediate_size}
    stacks = {"c_attn": attention, "qkv_proj": attention, "gate_up_proj": mlp}

    arrays = read_shards(folder)
    state: dict[str, torch.Tensor] = {}
    for name, array in arrays.items():
        stem, kind = name.rsplit(".", 1)
        if kind == "weight":
            state[name] = torch.tensor(array.astype(np.float32))
        elif kind == "q_weight":
            nibbles = (array[..., None] >> np.arange(0, 32, 4, dtype=np.uint32)) & 15
            levels = nibbles.reshape(len(array), -1).astype(np.float32) - 7
            matrix = torch.tensor(
                levels * arrays[f"{stem}.q_scale"].astype(np.float32).repeat(32, 1)
            )
            parent, _, own = stem.rpartition(".")
            if own not in stacks:
                state[f"{stem}.weight"] = matrix
                continue
            for part, rows in zip(stacks[own], matrix.split([*stacks[own].values()]), strict=True):
                state[f"{parent}.{part}_proj.weight"] = rows
    state.setdefault("lm_head.weight", state["model.embed_tokens.weight"])
    model = AutoModelForCausalLM.from_config(config, torch_dtype=torch.float32)
    model.load_state_dict(state)
    return model


def load(folder: Path, method: str) -> PreTrainedModel:
    if (folder / "mlc-chat-config.json").exists():
        model = from_shards(folder)
    else:
        model = AutoModelForCausalLM.from_pretrained(folder, torch_dtype=torch.float32)
    if method == "attnlrp":
        from lxt.efficient import monkey_patch

        monkey_patch(importlib.import_module(type(model).__module__))
    return model.eval().requires_grad_(False)


def explain(
    model: PreTrainedModel, tokens: list[int], sentences: list[dict[str, int]]
) -> dict[str, object]:
    began = time.perf_counter()
    ids = torch.tensor(tokens)
    embedded = model.get_input_embeddings()(ids).requires_grad_()
    # Only the rows that predict the sentences go through the output head, as in the engine.
    first = sentences[0]["start"]
    kept = len(tokens) - first + 1
    rows = model(inputs_embeds=embedded[None], logits_to_keep=kept, use_cache=False).logits[0, :-1]
    logits = rows.gather(1, ids[first:, None])[:, 0]
    likelihoods = logits - rows.logsumexp(1)
    found: list[dict[str, list[float]]] = []
    for sentence in sentences:
        own = slice(sentence["start"] - first, sentence["end"] - first)
        (gradient,) = torch.autograd.grad(logits[own].sum(), embedded, retain_graph=True)
        product = gradient * embedded
        found.append(
            {
                "logits": logits[own].tolist(),
                "logProbabilities": likelihoods[own].tolist(),
                "sum": product.sum(1).tolist(),
                "energy": product.square().sum(1).tolist(),
            }
        )
    return {"sentences": found, "ms": 1000 * (time.perf_counter() - began)}


if __name__ == "__main__":
    job = json.load(sys.stdin)
    loaded = load(Path(sys.argv[1]), sys.argv[2])
    # A short run first, so that warming up does not count against PyTorch.
    explain(loaded, job["tokens"][:16], [{"start": 8, "end": 16}])
    print(json.dumps(explain(loaded, job["tokens"], job["sentences"])))
