"""Writes PyTorch's outputs for the small models, which the tests compare the ONNX exports with.

pip install torch transformers
python tools/reference.py > test/fixtures/pytorch.json
"""

import json

import torch
from transformers import AutoModelForCausalLM, AutoModelForSequenceClassification, AutoTokenizer

VERIFIER = "cross-encoder/nli-deberta-v3-small"
CHAT = "HuggingFaceTB/SmolLM2-360M-Instruct"

FACT = "The Sarn dam was finished in 1968 and holds back the Oder."
# Long enough for relative positions to fall into the logarithmic buckets.
FILLER = " ".join(f"Gate {n} was painted in week {n + 3}." for n in range(36))
PAIRS = [
    (FACT, "The Sarn dam was completed in 1968."),
    (FACT, "The Sarn dam was finished in 1986."),
    (FACT, "The Sarn dam is popular with anglers."),
    (f"{FACT} {FILLER}", "The Sarn dam holds back the Oder."),
    (f"{FACT} {FILLER}", "Gate 7 was painted in week 30."),
]
PROMPTS = ["The three primary colours are", f"{FACT} {FILLER} The dam was finished in the year"]


def verifier_logits() -> list[dict[str, object]]:
    tokenizer = AutoTokenizer.from_pretrained(VERIFIER)
    model = AutoModelForSequenceClassification.from_pretrained(VERIFIER, dtype=torch.float32)
    return [
        {
            "evidence": evidence,
            "claim": claim,
            "logits": model(**tokenizer(evidence, claim, return_tensors="pt")).logits[0].tolist(),
        }
        for evidence, claim in PAIRS
    ]


def chat_probabilities() -> list[dict[str, object]]:
    tokenizer = AutoTokenizer.from_pretrained(CHAT)
    model = AutoModelForCausalLM.from_pretrained(CHAT, dtype=torch.float32)
    rows: list[dict[str, object]] = []
    for prompt in PROMPTS:
        top = model(**tokenizer(prompt, return_tensors="pt")).logits[0, -1].softmax(-1).topk(5)
        rows.append(
            {"prompt": prompt, "tokens": top.indices.tolist(), "probabilities": top.values.tolist()}
        )
    return rows


if __name__ == "__main__":
    with torch.no_grad():
        print(json.dumps({"verifier": verifier_logits(), "chat": chat_probabilities()}, indent=1))
