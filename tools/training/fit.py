"""The training step. Worker processes draw new scenes all the time, while the networks learn."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from samples.generator.writers import Writers
from tools.training.dataset import Examples, draw_examples
from tools.training.models import Detector, Losses, Reader
from tools.training.tracks import with_variants

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
_FAST_BFLOAT16 = DEVICE.type == "cuda" or bool(torch.cpu.get_capabilities().get("avx512_bf16"))
_SCENES_AT_ONCE = 12
_WARM_UP, _COOL_DOWN = 0.01, 0.9  # shares of the whole time
_AVERAGE_DECAY = 0.995  # of the weights' moving average, which is what gets saved
_CANDIDATES = 4  # examples that are drawn for each place in a batch
_UNSEEN_LOSS = 100.0


class SceneStream(IterableDataset[dict[str, Examples]]):
    """Examples without end. Each worker draws from seeds of its own."""

    def __init__(self, handwriting: Path, seed: int, *, held_out: bool) -> None:
        writers = Writers.load(handwriting, held_out=held_out)
        if writers.tracks and not held_out:
            tracks = with_variants(writers.tracks, np.random.default_rng(seed))
            writers = replace(writers, tracks=tracks)
        self._writers, self._seed = writers, seed

    def __iter__(self) -> Iterator[dict[str, Examples]]:
        cv2.setNumThreads(1)
        worker = get_worker_info()
        assert worker is not None
        for index in count(worker.id, worker.num_workers):
            yield draw_examples(self._seed << 32 | index, self._writers, _SCENES_AT_ONCE)

    def batches(self, workers: int) -> Iterator[dict[str, Examples]]:
        # The arrays stay numpy's: tensors would need more shared memory than a container has.
        yield from DataLoader(self, None, num_workers=workers, collate_fn=dict, in_order=False)


class ReplayBuffer:
    """The latest examples, each with the loss that it had when it was last learnt from."""

    def __init__(self, capacity: int) -> None:
        self.capacity, self.added = capacity, 0
        self.tables: list[Tensor] = []
        self.losses = torch.empty(capacity, device=DEVICE)

    def add(self, arrays: Examples) -> None:
        examples = [torch.from_numpy(each).to(DEVICE) for each in arrays]
        self.tables = self.tables or [x.new_empty((self.capacity, *x.shape[1:])) for x in examples]
        places = (self.added + torch.arange(len(examples[0]), device=DEVICE)) % self.capacity
        for table, new in zip(self.tables, examples, strict=True):
            table[places] = new
        self.losses[places] = _UNSEEN_LOSS
        self.added += len(places)

    def choose(self, size: int) -> Tensor:
        """The places of a batch. New and hard examples come up most often."""
        drawn = torch.randint(min(self.added, self.capacity), (size * _CANDIDATES,), device=DEVICE)
        return drawn[torch.multinomial((self.losses[drawn] + 1e-6).sqrt(), size)]


class Trainer:
    """One network, with its optimisers and its examples."""

    def __init__(self, model: Detector | Reader, batch: int, examples_kept: int) -> None:
        self.model, self.batch, self.steps = model, batch, 0
        self.examples = ReplayBuffer(examples_kept)
        self.held_out = ReplayBuffer(examples_kept // 20)
        model.to(DEVICE, memory_format=torch.channels_last)
        self.average = AveragedModel(
            model, multi_avg_fn=get_ema_multi_avg_fn(_AVERAGE_DECAY), use_buffers=True
        )
        # Muon learns faster than Adam, but takes matrices only. So it gets views of the kernels.
        self._kernels = model.inner_kernels()
        self._matrices = [nn.Parameter(_as_matrix(each.data)) for each in self._kernels]
        others = [each for each in model.parameters() if each not in set(self._kernels)]
        self._optimisers = [
            torch.optim.Muon(self._matrices, weight_decay=0.05, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(others, weight_decay=0, fused=True),
        ]

    def step(self, peak_rate: float, progress: float) -> None:
        """Learn from one batch. The rate follows the `progress` of the training, from 0 to 1."""
        places = self.examples.choose(self.batch)
        varied = self.model.vary(*(table[places] for table in self.examples.tables))
        self.model.train().zero_grad()
        losses = torch.stack(list(self._losses(self.model, *varied).values())).sum(0)
        self.examples.losses[places] = losses.detach()
        losses.mean().backward()
        nn.utils.clip_grad_norm_(self.model.parameters(), 4)
        for matrix, kernel in zip(self._matrices, self._kernels, strict=True):
            assert kernel.grad is not None
            matrix.grad = _as_matrix(kernel.grad)
        for optimiser in self._optimisers:
            share = min(progress / _WARM_UP, 1, (1 - progress) / _COOL_DOWN)
            optimiser.param_groups[0]["lr"] = peak_rate * share
            optimiser.step()
        self.average.update_parameters(self.model)
        self.steps += 1

    def example_input(self) -> Tensor:
        return self.model.prepare(self.held_out.tables[0][: self.batch * 4])

    @torch.no_grad()
    def evaluate(self) -> str:
        """Each loss on the fonts and hands that are kept out of training."""
        model = self.average.eval()
        tables = (table[: self.held_out.added].split(self.batch) for table in self.held_out.tables)
        all_ = [self._losses(model, self.model.prepare(x), y) for x, y in zip(*tables, strict=True)]
        means = {name: torch.cat([each[name] for each in all_]).mean() for name in all_[0]}
        return ", ".join(f"{name} {mean:.4f}" for name, mean in means.items())

    def _losses(self, model: nn.Module, inputs: Tensor, targets: Tensor) -> Losses:
        with torch.autocast(DEVICE.type, torch.bfloat16, enabled=_FAST_BFLOAT16):
            answers = model(inputs.contiguous(memory_format=torch.channels_last))
        return self.model.losses(answers.float(), targets)


def fill(
    buffers: dict[str, ReplayBuffer], batches: Iterator[dict[str, Examples]], scenes: float
) -> None:
    """Add the examples of so many scenes."""
    for done, batch in enumerate(batches, 1):
        for name, buffer in buffers.items():
            buffer.add(batch[name])
        if done * _SCENES_AT_ONCE >= scenes:
            return


def _as_matrix(kernel: Tensor) -> Tensor:
    """A row for each output channel. It is a view if the kernel has its channels last."""
    return kernel.permute(0, 2, 3, 1).flatten(1)
