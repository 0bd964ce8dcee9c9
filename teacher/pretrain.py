"""Pretrains the teacher to fill in masked words of unlabelled judgments."""

from __future__ import annotations

import argparse
import time
from multiprocessing import Pool
from pathlib import Path

import numpy as np
import torch
from files import read_documents
from network import DEVICE, WIDTH, Encoder, half_precision
from texts import MASK, Vocabulary, tokenise
from torch import Tensor, nn
from torch.nn import functional

LENGTH, COMMON, RARE, SHAPES = 512, 20_000, 2_048, 256


def masked_loss(encoder: Encoder, head: nn.Module, rows: Tensor) -> Tensor:
    """A rare word is predicted by its suffix; every word's shape is predicted too."""
    noise = torch.rand(rows.shape[:2], device=DEVICE)
    order = torch.minimum(noise, noise.roll(1, 1) * 2).argsort(1)
    chosen, hidden = order[:, : LENGTH * 27 // 100, None], order[:, : LENGTH * 25 // 100, None]
    shown = rows.scatter(1, hidden.expand(-1, -1, 7), MASK)
    answers = rows.gather(1, chosen.expand(-1, -1, 8)).flatten(0, 1)
    word = answers[:, 0]
    word = torch.where((word > 1) & (word < COMMON), word, COMMON + answers[:, 4] % RARE)
    with half_precision():
        states = encoder(shown).gather(1, chosen.expand(-1, -1, WIDTH)).flatten(0, 1)
        loss: Tensor = head(states, word, answers[:, 1] % SHAPES)
    return loss


class Head(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.word = nn.Linear(WIDTH, COMMON + RARE)
        self.shape = nn.Linear(WIDTH, SHAPES)

    def forward(self, states: Tensor, word: Tensor, shape: Tensor) -> Tensor:
        word_loss = functional.cross_entropy(self.word(states), word)
        return word_loss + 0.3 * functional.cross_entropy(self.shape(states), shape)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="JSON Lines from `peshkar analyze`")
    parser.add_argument("output", type=Path)
    parser.add_argument("--seconds", type=float, default=660)
    parser.add_argument("--batch", type=int, default=96)
    args = parser.parse_args()

    with Pool() as pool:
        jobs = [(row["text"], row["title_end"]) for row in read_documents(args.corpus)]
        texts = pool.starmap(tokenise, jobs, chunksize=16)
    vocabulary = Vocabulary.of(texts)
    stream = torch.from_numpy(np.concatenate([vocabulary.rows(text) for text in texts])).to(DEVICE)
    print(f"{len(stream):,} tokens", flush=True)

    torch.manual_seed(0)
    encoder, head = Encoder(dropout=0.0).to(DEVICE), Head().to(DEVICE)
    if DEVICE == "cuda":
        for part in (*encoder.blocks, head):
            part.compile()
    matrices = {weight for weight in encoder.blocks.parameters() if weight.ndim == 2}
    weights = [*encoder.parameters(), *head.parameters()]
    optimisers = (
        torch.optim.Muon([w for w in weights if w in matrices], adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW([w for w in weights if w not in matrices], betas=(0.9, 0.98), fused=True),
    )
    began, step, offsets = time.monotonic(), 0, torch.arange(LENGTH, device=DEVICE)
    while (done := (time.monotonic() - began) / args.seconds) < 1:
        step += 1
        starts = torch.randint(len(stream) - LENGTH, (args.batch, 1), device=DEVICE)
        loss = masked_loss(encoder, head, stream[starts + offsets].long())
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(weights, 1.0)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = 1.5e-3 * min(step / 200, 1, (1 - done) / 0.7)
            optimiser.step()
            optimiser.zero_grad()
        if step % 500 == 1:
            print(f"step {step}, {done:.0%}, loss {loss.item():.3f}", flush=True)
    torch.save({"encoder": encoder.state_dict(), "words": vocabulary.words}, args.output)


if __name__ == "__main__":
    main()
