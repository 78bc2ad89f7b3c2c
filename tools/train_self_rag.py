"""Fine-tunes a causal language model on the examples that `citeloop label` writes.

    pip install torch transformers peft
    python tools/train_self_rag.py training.jsonl --out my-model --model ID

The folder it saves is a whole model: `citeloop ask --strategy self-rag --model my-model`.
"""

import argparse
import json
import random
import re
import sys
from pathlib import Path

import torch
from peft import LoraConfig, get_peft_model
from transformers import (
    AutoModelForCausalLM,
    AutoTokenizer,
    PreTrainedModel,
    PreTrainedTokenizerBase,
    get_linear_schedule_with_warmup,
)

# The same as in src/core/text/reflection.ts and src/answer/strategies/self-rag/transcript.ts.
FRAME = "### Instruction:\n{}\n\n### Response:\n"
PARAGRAPH = ["<paragraph>", "</paragraph>"]
TOKENS = {
    "published": [
        *["[Retrieval]", "[No Retrieval]", "[Continue to Use Evidence]"],
        *["[Relevant]", "[Irrelevant]"],
        *["[Fully supported]", "[Partially supported]", "[No support / Contradictory]"],
        *["[Utility:1]", "[Utility:2]", "[Utility:3]", "[Utility:4]", "[Utility:5]"],
    ],
    "named": [
        *["[Retrieve=Yes]", "[Retrieve=No]", "[Retrieve=Continue]"],
        *["[IsRel=Relevant]", "[IsRel=Irrelevant]"],
        *["[IsSup=Fully Supported]", "[IsSup=Partially Supported]", "[IsSup=No Support]"],
        *["[IsUse=1]", "[IsUse=2]", "[IsUse=3]", "[IsUse=4]", "[IsUse=5]"],
    ],
}
IGNORED = -100

Example = tuple[list[int], list[int]]


def read(file: Path) -> tuple[list[dict[str, str]], str]:
    """The examples, and their one spelling."""
    rows = []
    for number, line in enumerate(file.read_text(encoding="utf-8-sig").split("\n"), 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
            rows.append({key: str(row[key]) for key in ("instruction", "output", "spelling")})
        except (ValueError, KeyError, TypeError):
            sys.exit(f"{file}, line {number} is not an example. Make the file with citeloop label.")
    spellings = {row["spelling"] for row in rows}
    if len(spellings) != 1 or not spellings <= TOKENS.keys():
        sys.exit(f"{file} must hold examples in one spelling. Make it with citeloop label.")
    return rows, spellings.pop()


def add_tokens(
    model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase, tokens: list[str]
) -> list[int]:
    """Each new token starts as the mean of the pieces that used to spell it."""
    pieces = [tokenizer.encode(token, add_special_tokens=False) for token in tokens]
    # Not special tokens, which servers leave out of a reply unless told otherwise.
    tokenizer.add_tokens(tokens)
    ids = tokenizer.convert_tokens_to_ids(tokens)
    if len(tokenizer) > model.get_input_embeddings().num_embeddings:
        model.resize_token_embeddings(len(tokenizer), mean_resizing=False)
    with torch.no_grad():
        for table in (model.get_input_embeddings(), model.get_output_embeddings()):
            for new, old in zip(ids, pieces, strict=True):
                table.weight[new] = table.weight[old].mean(0)
    return ids


def encode(row: dict[str, str], tokenizer: PreTrainedTokenizerBase) -> Example:
    """Tokens and labels. The model learns neither the question nor any passage."""
    ids = tokenizer.encode(FRAME.format(row["instruction"]))
    labels = [IGNORED] * len(ids)
    for part in re.split("({}.*?{})".format(*PARAGRAPH), row["output"], flags=re.DOTALL):
        tokens = tokenizer.encode(part, add_special_tokens=False)
        ids += tokens
        labels += [IGNORED] * len(tokens) if part.startswith(PARAGRAPH[0]) else tokens
    return [*ids, tokenizer.eos_token_id], [*labels, tokenizer.eos_token_id]


def train(model: PreTrainedModel, examples: list[Example], args: argparse.Namespace) -> None:
    batches = range(0, len(examples), args.batch)
    steps = args.epochs * len(batches)
    optimiser = torch.optim.AdamW([p for p in model.parameters() if p.requires_grad], args.rate)
    schedule = get_linear_schedule_with_warmup(optimiser, steps // 20, steps)
    model.train()
    for epoch in range(1, args.epochs + 1):
        random.shuffle(examples)
        total = 0.0
        for start in batches:
            batch = examples[start : start + args.batch]
            for example in batch:
                ids, labels = (torch.tensor([column], device=model.device) for column in example)
                loss = model(input_ids=ids, labels=labels).loss
                (loss / len(batch)).backward()
                total += loss.item()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
        print(f"Epoch {epoch} of {args.epochs}: loss {total / len(examples):.3f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("examples", type=Path)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--batch", type=int, default=4)
    parser.add_argument("--rate", type=float, default=5e-4, help="the learning rate")
    parser.add_argument("--rank", type=int, default=16, help="of the LoRA adapters")
    parser.add_argument("--max-tokens", type=int, default=2048, help="skip longer examples")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    if not args.examples.is_file():
        sys.exit(f"{args.examples} is not a file. Make it with citeloop label.")
    if args.out.exists() and (args.out.is_file() or any(args.out.iterdir())):
        sys.exit(f"{args.out} is not an empty folder. Choose another --out.")
    rows, spelling = read(args.examples)
    random.seed(args.seed)
    torch.manual_seed(args.seed)

    tokenizer = AutoTokenizer.from_pretrained(args.model)
    model = AutoModelForCausalLM.from_pretrained(args.model)
    gpu = torch.cuda.is_available()
    model.to("cuda" if gpu else "cpu", torch.bfloat16 if gpu else torch.float32)
    new = add_tokens(model, tokenizer, [*TOKENS[spelling], *PARAGRAPH])
    examples = [e for row in rows if len((e := encode(row, tokenizer))[0]) <= args.max_tokens]
    if not examples:
        sys.exit("Every example is too long. Raise --max-tokens.")
    learnt = sum(label != IGNORED for _, labels in examples for label in labels)
    print(
        f"{len(examples)} of {len(rows)} examples fit. "
        f"{learnt} of their {sum(len(ids) for ids, _ in examples)} tokens count in the loss."
    )

    # Only the new tokens' rows are trained. A tied output layer follows the input's.
    tables = ["embed_tokens"] if model.config.tie_word_embeddings else ["embed_tokens", "lm_head"]
    adapters = LoraConfig(
        task_type="CAUSAL_LM",
        r=args.rank,
        lora_alpha=2 * args.rank,
        target_modules="all-linear",
        trainable_token_indices=dict.fromkeys(tables, new),
    )
    model = get_peft_model(model, adapters)
    train(model, examples, args)
    model.merge_and_unload().save_pretrained(args.out, max_shard_size="100GB")
    tokenizer.save_pretrained(args.out)
    print(f'Saved. Try: citeloop ask "QUESTION" --strategy self-rag --model {args.out}')


if __name__ == "__main__":
    main()
