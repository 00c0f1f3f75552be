"""The networks' shapes, and what each is punished for."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from balda_vision.vision import networks
from balda_vision.vision.networks import Kind
from balda_vision.vision.patches import FEATURE_PLANES
from tools.training.dataset import UNKNOWN

_FAST_BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))  # else it is emulated


def detector() -> nn.Sequential:
    body = _convolutions([(16, 2), (16, 1), (32, 2), (32, 1), (48, 2), (48, 1)])
    return nn.Sequential(*body, *_head(48 * 5 * 5, 80, networks.DETECTOR_OUTPUTS))


def reader() -> nn.Sequential:
    body = _convolutions([(32, 2), (32, 1), (64, 2), (64, 1), (64, 1), (128, 2)])
    head = _head(128 * 2 * 2, 128, networks.CLASSES + networks.POSES)
    return nn.Sequential(*body, nn.AvgPool2d(2), *head)


def detector_loss(model: nn.Module, inputs: Tensor, targets: Tensor) -> Tensor:
    """Kind, offset, box and cover, on a batch that is mirrored at random."""
    for axis, columns in ((3, [3, 5]), (2, [4, 6])):
        if torch.rand(1) < 0.5:
            inputs = inputs.flip(axis)
            targets[:, columns] *= -1
    if torch.rand(1) < 0.5:
        inputs, targets = inputs.transpose(2, 3), targets[:, [0, 1, 2, 4, 3, 6, 5, 8, 7, 9]]
    answers = answer(model, inputs)
    misses = functional.smooth_l1_loss(answers, targets, reduction="none", beta=0.02)
    offset = misses[:, networks.OFFSET].sum(1) * (1 - targets[:, Kind.NO_CELL])
    box = misses[:, networks.BOX_CENTRE].sum(1) + misses[:, networks.BOX_LOG_SIZE].sum(1) * 0.3
    kinds = slice(len(Kind))
    kind = functional.cross_entropy(answers[:, kinds], targets[:, kinds], reduction="none")
    covered = targets[:, networks.COVER]
    cover = functional.binary_cross_entropy_with_logits(
        answers[:, networks.COVER], covered.clip(0), covered != UNKNOWN, reduction="none"
    )
    return kind + 1.5 * cover + 3 * offset + 5 * box * targets[:, Kind.GLYPH]


def reader_loss(model: nn.Module, inputs: Tensor, targets: Tensor) -> Tensor:
    """The class of each upright patch. All share one loss for the poses, which О cannot tell."""
    if model.training:  # so that an example which comes up often is never quite the same
        inputs = inputs.roll(torch.randint(-1, 2, (2,)).tolist(), (2, 3))
        inputs *= inputs.new_empty(len(inputs), FEATURE_PLANES, 1, 1).uniform_(0.85, 1.15)
    classes, poses = targets.long().T
    named, posed = answer(model, inputs).split([networks.CLASSES, networks.POSES], dim=1)
    letters = functional.cross_entropy(named, classes, reduction="none", label_smoothing=0.01)
    # Weighted as if all poses were equally common, so that О favours none of them.
    weights = 1 / torch.bincount(poses, minlength=networks.POSES).clip(1)
    return letters * (poses == 0) + 0.15 * functional.cross_entropy(posed, poses, weights)


def answer(model: nn.Module, inputs: Tensor) -> Tensor:
    with torch.autocast("cpu", torch.bfloat16, enabled=_FAST_BFLOAT16):
        answers: Tensor = model(inputs.contiguous(memory_format=torch.channels_last))
    return answers.float()


def _convolutions(layers: Sequence[tuple[int, int]]) -> list[nn.Module]:
    """A 3×3 convolution for each (channels, stride)."""
    modules: list[nn.Module] = []
    before = FEATURE_PLANES
    for channels, stride in layers:
        convolution = nn.Conv2d(before, channels, 3, stride, padding=1, bias=False)
        modules += [convolution, nn.BatchNorm2d(channels), nn.ReLU(inplace=True)]
        before = channels
    return modules


def _head(inputs: int, hidden: int, outputs: int) -> list[nn.Module]:
    layer = nn.Linear(inputs, hidden, bias=False)
    return [nn.Flatten(), layer, nn.BatchNorm1d(hidden), nn.ReLU(), nn.Linear(hidden, outputs)]
