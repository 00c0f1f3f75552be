"""The training loop, and the export to ONNX."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from pathlib import Path

import torch
from torch import Tensor, nn

from tools.training.dataset import QUANTUM, Examples

Loss = Callable[[nn.Module, Tensor, Tensor], Tensor]  # one value for each example
BATCH = 128
ROUND_SHARE = 1 / 3  # of the lessons

_UNSEEN = 1000.0


def fit(
    model: nn.Module, loss: Loss, lessons: Examples, exam: Examples, rounds: int
) -> Iterator[float]:
    """Train `model` in place, yielding its loss on the held-out `exam` after each round.

    Most lessons are soon mastered. So a round takes the unseen ones first, and then those that
    went worst, up to five times as readily as the rest.
    """
    inputs, targets = torch.from_numpy(lessons.inputs), torch.from_numpy(lessons.targets)
    model.to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    steps = int(len(inputs) * ROUND_SHARE) // BATCH
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, rounds * steps, pct_start=0.1)
    urgency = torch.full((len(inputs),), _UNSEEN)
    for _ in range(rounds):
        model.train()
        chosen = torch.multinomial(urgency, steps * BATCH)
        for batch in chosen[torch.randperm(len(chosen))].split(BATCH):
            optimiser.zero_grad()
            losses = loss(model, inputs[batch] * QUANTUM, targets[batch])
            losses.mean().backward()
            urgency[batch] = 1 + 4 * (losses.detach() - losses.detach().median()).clip(0, 1)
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
        losses = [loss(model, inputs[batch] * QUANTUM, targets[batch]) for batch in batches]
    return float(torch.cat(losses).mean())
