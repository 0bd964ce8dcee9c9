"""The teacher's transformer, and what its three training runs share."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import torch
from texts import ROWS, Ints, Vocabulary
from torch import Tensor, nn
from torch.nn import functional

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
WIDTH, LAYERS, HEAD, EMBEDDING = 512, 12, 64, 256


def half_precision() -> torch.autocast:
    return torch.autocast(DEVICE, dtype=torch.bfloat16)


class Block(nn.Module):
    """Attention with rotary positions, then a feed-forward layer."""

    def __init__(self, dropout: float) -> None:
        super().__init__()
        self.norms = nn.ModuleList(nn.LayerNorm(WIDTH) for _ in range(2))
        self.project = nn.Linear(WIDTH, 3 * WIDTH, bias=False)
        self.merge = nn.Linear(WIDTH, WIDTH, bias=False)
        self.up = nn.Linear(WIDTH, 4 * WIDTH, bias=False)
        self.down = nn.Linear(4 * WIDTH, WIDTH, bias=False)
        self.dropout = nn.Dropout(dropout)
        nn.init.zeros_(self.merge.weight)
        nn.init.zeros_(self.down.weight)

    def forward(self, x: Tensor, cos: Tensor, sin: Tensor, visible: Tensor | None) -> Tensor:
        heads = self.project(self.norms[0](x)).unflatten(-1, (3, -1, HEAD)).permute(2, 0, 3, 1, 4)
        pair = functional.rms_norm(heads[:2], (HEAD,)).to(heads.dtype)
        pair = pair * cos + pair.roll(HEAD // 2, -1) * sin
        seen = functional.scaled_dot_product_attention(
            pair[0], pair[1], heads[2], attn_mask=visible, scale=0.2
        )
        x = x + self.dropout(self.merge(seen.transpose(1, 2).flatten(2)))
        x = x + self.dropout(self.down(functional.gelu(self.up(self.norms[1](x)))))
        return x


class Encoder(nn.Module):
    """Embedded rows, a convolution for word order close by, then the blocks."""

    def __init__(self, dropout: float) -> None:
        super().__init__()
        self.table = nn.EmbeddingBag(ROWS, EMBEDDING, mode="sum")
        nn.init.normal_(self.table.weight, std=0.05)
        self.widen = nn.Linear(3 * EMBEDDING, WIDTH)
        self.blocks = nn.ModuleList(Block(dropout) for _ in range(LAYERS))
        self.norm = nn.LayerNorm(WIDTH)
        self.dropout = nn.Dropout(dropout)

    def forward(self, rows: Tensor, real: Tensor | None = None) -> Tensor:
        x = self.table(rows.flatten(0, 1)).unflatten(0, rows.shape[:2])
        x = self.dropout(functional.layer_norm(x, (EMBEDDING,)))
        x = functional.pad(x if real is None else x * real[..., None], (0, 0, 1, 1))
        x = self.widen(torch.cat([x[:, :-2], x[:, 1:-1], x[:, 2:]], -1)).float()
        rates = 10_000 ** -torch.linspace(0, 1, HEAD // 2, device=DEVICE)
        angles = torch.arange(rows.shape[1], device=DEVICE)[:, None] * rates
        cos = angles.cos().repeat(1, 2).bfloat16()
        sin = torch.cat([-angles.sin(), angles.sin()], -1).bfloat16()
        for block in self.blocks:
            x = block(x, cos, sin, None if real is None else real[:, None, None])
        x = self.norm(x)
        return x


def load_pretrained(path: Path, dropout: float) -> tuple[Encoder, Vocabulary]:
    saved = torch.load(path)
    encoder = Encoder(dropout)
    encoder.load_state_dict(saved["encoder"])
    return encoder.to(DEVICE), Vocabulary(saved["words"])


def padded(sequences: Sequence[Ints]) -> tuple[Tensor, Tensor]:
    """One batch, and which of its positions are real."""
    lengths = np.array([len(sequence) for sequence in sequences])
    real = np.arange(-(-lengths.max() // 16) * 16) < lengths[:, None]
    batch = np.zeros(real.shape + sequences[0].shape[1:], dtype=np.int32)
    batch[real] = np.concatenate(sequences)
    return torch.from_numpy(batch).to(DEVICE).long(), torch.from_numpy(real).to(DEVICE)


def batches_by_length(lengths: Iterable[float], tokens: int) -> list[list[int]]:
    """Groups of indices whose padded size stays within `tokens`."""
    batches: list[list[int]] = [[]]
    for index, length in sorted(enumerate(lengths), key=lambda pair: pair[1]):
        if batches[-1] and (len(batches[-1]) + 1) * length > tokens:
            batches.append([])
        batches[-1].append(index)
    return batches


class Tuner:
    """AdamW with a short warm-up and linear decay; new layers learn faster than the encoder."""

    def __init__(self, encoder: Encoder, head: nn.Module, rate: float) -> None:
        self.rates = (rate, 1e-3)
        self.weights = [*encoder.parameters(), *head.parameters()]
        groups = [{"params": part.parameters()} for part in (encoder, head)]
        self.optimiser = torch.optim.AdamW(groups, weight_decay=0.01, fused=True)

    def step(self, loss: Tensor, done: float) -> None:
        for group, rate in zip(self.optimiser.param_groups, self.rates, strict=True):
            group["lr"] = rate * min(done / 0.08, (1 - done) / 0.92)
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(self.weights, 1.0)
        self.optimiser.step()
        self.optimiser.zero_grad()
