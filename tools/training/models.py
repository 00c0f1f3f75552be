"""The networks' layers and losses."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from balda_vision.vision import networks
from balda_vision.vision.patches import LETTER_SIDE
from balda_vision.vision.warp import OUT_OF_FRAME
from tools.training.dataset import LOSSES, QUANTUM

Losses = dict[str, Tensor]  # each with one number for each example of a batch

# How much each of the detector's losses counts.
_WORTH = {"on board": 3, "lettered": 4, "covered": 6, "phase": 1.5, "steps": 1.5, "letter box": 1.5}
_READER_OUTPUTS = [networks.CLASSES, networks.POSES, networks.BOX_ERRORS]
_CROPPED = networks.VIEW_UNIT  # pixels that training takes off a view's width and height


class Block(nn.Module):
    """A convolution, a batch norm and a ReLU."""

    def __init__(
        self,
        inputs: int,
        outputs: int,
        size: int = 3,
        stride: int = 1,
        *,
        gap: int = 1,
        pad: bool = True,
    ) -> None:
        super().__init__()
        padding = gap * (size // 2) * pad
        self.conv = nn.Conv2d(inputs, outputs, size, stride, padding, gap, bias=False)
        self.norm = nn.BatchNorm2d(outputs)

    def forward(self, planes: Tensor) -> Tensor:
        return functional.relu(self.norm(self.conv(planes)))


class Network(nn.Module):
    """What both networks have in common."""

    def inner_kernels(self) -> list[Tensor]:
        """The kernels of all layers but those that take the picture or give the answer."""
        blocks = (each for each in self.modules() if isinstance(each, Block))
        return [block.conv.weight for block in blocks if block.conv.in_channels > 3]


class Detector(Network):
    """A small U-Net. Its input is RGB from 0 to 255, and its outputs are those of `networks`.

    The first layer takes the logarithm of edges. So a hairline shows beside a bold letter, dark on
    light looks like light on dark, and "five times paler than the other letters" is a difference.
    """

    def __init__(self) -> None:
        super().__init__()
        self.edges = nn.Conv2d(3, 8, 3, 2, 1, bias=False)
        nn.init.normal_(self.edges.weight, std=0.15)
        self.colours = Block(3, 8, 2, 2, pad=False)
        self.to_eighth = nn.Sequential(Block(16, 24, 3, 2), Block(24, 24), Block(24, 48, 3, 2))
        self.eighth = Block(48, 48)
        self.to_sixteenth, self.sixteenth = Block(48, 72, 3, 2), Block(72, 72)
        self.to_coarsest = Block(72, 96, 3, 2)
        self.context = nn.ModuleList(Block(96, 96, gap=gap) for gap in (1, 2, 3, 1, 2))
        self.from_coarsest, self.back_sixteenth = Block(96, 72, 1), Block(72, 72)
        self.from_sixteenth, self.back_eighth = Block(72, 48, 1), Block(48, 48)
        self.head = nn.Sequential(Block(48, 64, 1), nn.Conv2d(64, networks.DETECTOR_OUTPUTS, 1))

    def train(self, mode: bool = True) -> "Detector":
        """Store the edge kernels as training uses them, so that a saved network needs no step."""
        self.edges.weight.data.copy_(_centred(self.edges.weight.data))
        super().train(mode)
        return self

    def forward(self, pixels: Tensor) -> Tensor:
        with torch.autocast(pixels.device.type, enabled=False):  # or faint edges are rounded away
            kernels = _centred(self.edges.weight) if self.training else self.edges.weight
            edges = (functional.conv2d(pixels, kernels, None, 2, 1).abs() + 1).log()
        colours = self.colours(pixels)
        eighth = self.to_eighth(torch.cat([edges.to(colours.dtype), colours], 1))
        eighth = eighth + self.eighth(eighth)
        sixteenth = self.to_sixteenth(eighth)
        sixteenth = sixteenth + self.sixteenth(sixteenth)
        coarsest = self.to_coarsest(sixteenth)
        for block in self.context:
            coarsest = coarsest + block(coarsest)
        sixteenth = self.back_sixteenth(sixteenth + _doubled(self.from_coarsest(coarsest)))
        eighth = eighth + _doubled(self.from_sixteenth(sixteenth))
        return self.head(eighth + self.back_eighth(eighth))

    @staticmethod
    def prepare(views: Tensor) -> Tensor:
        return views.permute(0, 3, 1, 2).float()

    @staticmethod
    def vary(views: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
        """A random part of the stored views, in other colours, paler and with more noise."""
        for axis in (1, 2):
            first = torch.randint(_CROPPED // networks.STRIDE + 1, (), device=views.device)
            kept = torch.arange(views.shape[axis] - _CROPPED, device=views.device)
            views = views.index_select(axis, kept + first * networks.STRIDE)
            targets = targets.index_select(axis + 1, kept[: len(kept) // networks.STRIDE] + first)
        same = torch.eye(3, device=views.device).repeat(len(views), 1, 1, 1)
        mixing = torch.where(_chance(views) < 0.2, same.flip(2), same)
        mixing = torch.where(_chance(views) < 0.1, 1 / 3, mixing)
        mixing *= torch.where(_chance(views) < 0.1, -1, 1) * (1.05 - 0.5 * _chance(views) ** 2)
        tint = 128 + 10 * torch.randn_like(same[:, :, :1])
        noise = torch.randn(views.shape[1:], device=views.device) * 4 * _chance(views) ** 4
        pixels = views.float()
        varied = ((pixels.flatten(1, 2) - 128) @ mixing[:, 0] + tint[:, 0]).view_as(pixels) + noise
        red, green, blue = (views[..., i, None] == level for i, level in enumerate(OUT_OF_FRAME))
        unchanged = red & green & blue | (_chance(views) < 0.35)
        return Detector.prepare(torch.where(unchanged, pixels, varied.clip(0, 255))), targets

    @staticmethod
    def losses(answers: Tensor, stored: Tensor) -> Losses:
        targets, weights = stored.float().split([networks.DETECTOR_OUTPUTS, len(LOSSES)], 1)
        yes_or_no = functional.binary_cross_entropy_with_logits(
            answers[:, :3], targets[:, :3], reduction="none"
        )
        misses = functional.smooth_l1_loss(answers, targets, reduction="none", beta=0.02)
        phases = slice(networks.PHASE_COSINES.start, networks.PHASE_SINES.stop)
        letter_size = targets[:, networks.LETTER_LOG_SIZE].exp().amax(1).clip(0.15)
        maps = [
            *yes_or_no.unbind(1),
            # Squared, so that an unsure phase comes out short.
            (answers[:, phases] - targets[:, phases]).square().sum(1) / 2,
            misses[:, networks.STEP_LOG_LENGTHS].sum(1) + misses[:, networks.STEP_ANGLES].sum(1),
            misses[:, networks.LETTER_OFFSET].sum(1) / letter_size
            + misses[:, networks.LETTER_LOG_SIZE].sum(1) / 2,
        ]
        means = (torch.stack(maps, 1) * weights).sum((2, 3)) / (weights.sum((2, 3)).mean(0) + 1)
        return {name: _WORTH[name] * mean for name, mean in zip(LOSSES, means.T, strict=True)}


class Reader(Network):
    """Gives a letter, its pose and its box. It pads nothing, so patches can go side by side."""

    def __init__(self) -> None:
        super().__init__()
        layers = [(3, 32, 4, 2), (32, 40, 3, 1), (40, 72, 3, 2), (72, 96, 3, 1), (96, 128, 3, 1)]
        layers += [(128, 176, 4, LETTER_SIDE // 4), (176, 256, 1, 1)]
        self.body = nn.Sequential(*(Block(*layer, pad=False) for layer in layers))
        self.head = nn.Conv2d(256, sum(_READER_OUTPUTS), 1)

    def forward(self, features: Tensor) -> Tensor:
        return self.head(functional.dropout(self.body(features), 0.1, self.training))

    @staticmethod
    def prepare(stored: Tensor) -> Tensor:
        return stored * QUANTUM

    @staticmethod
    def vary(stored: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
        """The stored patches, bent a little."""
        features, count, device = Reader.prepare(stored), len(stored), stored.device
        is_bent = _chance(features) < 0.8
        change = 0.05 * torch.randn(count, 2, 3, device=device) * is_bent[:, 0]
        affine = torch.eye(2, 3, device=device) + change
        bend = torch.randn(count, 2, 5, 5, device=device) * _chance(features) * is_bent
        bend = functional.interpolate(bend, LETTER_SIDE, mode="bilinear").permute(0, 2, 3, 1)
        grid = functional.affine_grid(affine, features.shape, align_corners=False) + 0.06 * bend
        bent = functional.grid_sample(features, grid, padding_mode="border", align_corners=False)
        gain = 1 + 0.1 * torch.randn(count, 3, 1, 1, device=device)
        noise = torch.randn_like(features[:, :1]) * 0.3 * _chance(features) ** 3
        moved = torch.stack([*change[..., 2].T, change[:, 0, 0] + change[:, 1, 1]], 1) / 2
        return bent * gain + noise, targets - functional.pad(moved, (2, 0))

    @staticmethod
    def losses(answers: Tensor, targets: Tensor) -> Losses:
        """The class and the box of each upright patch, and the pose of each letter."""
        classes, poses = targets[:, :2].long().unbind(1)
        named, posed, errors = answers.flatten(1).split(_READER_OUTPUTS, 1)
        letters = functional.cross_entropy(named, classes, reduction="none", label_smoothing=0.003)
        # Weighted as if all poses were equally common, so that О favours none of them.
        weights = 1 / functional.one_hot(poses, networks.POSES).sum(0).clip(1)
        posing = functional.cross_entropy(posed, poses, weights, reduction="none")
        misses = functional.smooth_l1_loss(
            errors, targets[:, 2:] / networks.BOX_UNIT, reduction="none"
        )
        return {
            "letter": letters * (poses == 0),
            "pose": 0.1 * posing / weights[poses].mean(),
            "box": 0.06 * misses.sum(1) * (poses == 0) * (classes != networks.BLANK),
        }


def _centred(kernels: Tensor) -> Tensor:
    """The kernels made blind to flat colour."""
    return kernels - kernels.mean((2, 3), keepdim=True)


def _doubled(planes: Tensor) -> Tensor:
    return functional.interpolate(planes, scale_factor=2)


def _chance(batch: Tensor) -> Tensor:
    """A random number from 0 to 1 for each example."""
    return torch.rand(len(batch), 1, 1, 1, device=batch.device)
