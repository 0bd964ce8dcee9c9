"""Fine-tunes one teacher, or labels a corpus with several."""

from __future__ import annotations

import argparse
import json
import random
from pathlib import Path
from typing import Any

import entities
import numpy as np
import roles
import torch
from files import read_documents
from network import DEVICE, load_pretrained

TASKS: dict[str, Any] = {"entities": entities, "roles": roles}


def tune(args: argparse.Namespace) -> None:
    task = TASKS[args.task]
    for seed in (random.seed, np.random.seed, torch.manual_seed):
        seed(args.seed)
    encoder, vocabulary = load_pretrained(args.pretrained, args.dropout)
    examples = task.read(args.data, "train", vocabulary)
    held_out = examples[::5] if args.hold_out else []
    if held_out:
        del examples[::5]
    head = task.tune(encoder, examples, args.rate, args.epochs)
    if held_out:
        print(args.output.name, "held out:", task.score([(encoder.eval(), head.eval())], held_out))
    torch.save({"encoder": encoder.state_dict(), "head": head.state_dict()}, args.output)


def label(args: argparse.Namespace) -> None:
    task, models = TASKS[args.task], []
    for path in args.teachers:
        (encoder, vocabulary), head = load_pretrained(args.pretrained, 0.0), task.new_head()
        saved = torch.load(path)
        encoder.load_state_dict(saved["encoder"])
        head.load_state_dict(saved["head"])
        models.append((encoder.eval(), head.to(DEVICE).eval()))
    print(args.task, "dev:", task.score(models, task.read(args.data, "dev", vocabulary)))
    with args.output.open("w", encoding="utf-8") as output:
        for document in task.label(models, vocabulary, read_documents(args.corpus)):
            print(json.dumps(document, ensure_ascii=False), file=output)


def main() -> None:
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument("task", choices=TASKS)
    shared.add_argument("--data", type=Path, required=True, help="the folder of public data")
    shared.add_argument("--pretrained", type=Path, required=True)
    shared.add_argument("-o", "--output", type=Path, required=True)
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    tuning = commands.add_parser("tune", parents=[shared])
    tuning.add_argument("--seed", type=int, default=0)
    tuning.add_argument("--rate", type=float, required=True)
    tuning.add_argument("--epochs", type=int, required=True)
    tuning.add_argument("--dropout", type=float, default=0.1)
    tuning.add_argument("--hold-out", action="store_true", help="score on a fifth of train")
    tuning.set_defaults(run=tune)
    labelling = commands.add_parser("label", parents=[shared])
    labelling.add_argument("--corpus", type=Path, required=True)
    labelling.add_argument("teachers", type=Path, nargs="+")
    labelling.set_defaults(run=label)
    args = parser.parse_args()
    # cuDNN's attention plans afresh for each batch shape, and here the shapes keep changing.
    torch.backends.cuda.enable_cudnn_sdp(False)
    args.run(args)


if __name__ == "__main__":
    main()
