"""The training loop, and the export to ONNX."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from pathlib import Path

import torch
from torch import Tensor, nn

from tools.training.dataset import QUANTUM, Examples

Loss = Callable[[nn.Module, Tensor, Tensor], Tensor]
BATCH = 128


def fit(
    model: nn.Module, loss: Loss, lessons: Examples, exam: Examples, epochs: int
) -> Iterator[float]:
    """Train `model` in place, yielding its loss on the held-out `exam` after each epoch."""
    inputs, targets = torch.from_numpy(lessons.inputs), torch.from_numpy(lessons.targets)
    model.to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    steps = len(inputs) // BATCH
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, epochs * steps, pct_start=0.1)
    for _ in range(epochs):
        model.train()
        for batch in torch.randperm(len(inputs))[: steps * BATCH].split(BATCH):
            optimiser.zero_grad()
            loss(model, inputs[batch] * QUANTUM, targets[batch]).backward()
            optimiser.step()
            schedule.step()
        yield _examine(model, loss, exam)


def export(model: nn.Module, example: Examples, path: Path) -> None:
    torch.onnx.export(
        deepcopy(model).eval().to(memory_format=torch.contiguous_format),
        (torch.from_numpy(example.inputs[:2]) * QUANTUM,),
        path,
        input_names=["patches"],
        output_names=["answers"],
        dynamic_axes={"patches": {0: "count"}, "answers": {0: "count"}},
        opset_version=13,
        dynamo=False,
    )


def _examine(model: nn.Module, loss: Loss, exam: Examples) -> float:
    model.eval()
    inputs, targets = torch.from_numpy(exam.inputs), torch.from_numpy(exam.targets)
    with torch.no_grad():
        batches = torch.arange(len(inputs) // BATCH * BATCH).split(BATCH)
        losses = [float(loss(model, inputs[batch] * QUANTUM, targets[batch])) for batch in batches]
    return sum(losses) / len(losses)
