"""The training loop, which can be interrupted and resumed, and the way to and from ONNX."""

import io
from collections.abc import Callable, Iterator
from copy import deepcopy
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from dictionaries.files import write_atomically
from tools.training.dataset import QUANTUM, Examples

Loss = Callable[[nn.Module, Tensor, Tensor], Tensor]  # one value for each example
BATCH = 128
ROUND_SHARE = 1 / 3  # of the examples
PEAK_RATE = 6e-4  # low, because training goes on from the shipped weights
DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")

_UNSEEN = 1000.0


def fit(
    model: nn.Module,
    loss: Loss,
    examples: Examples,
    validation: Examples,
    rounds: int,
    checkpoint: Path,
) -> Iterator[tuple[int, float]]:
    """Train `model` in place, yielding each round's number and the loss on the `validation` set.

    Most examples are soon mastered. So a round takes the unseen ones first, and then those that
    went worst, up to five times as readily as the rest. Training goes on from the `checkpoint`,
    which is saved after each round.
    """
    inputs, targets = torch.from_numpy(examples.inputs), torch.from_numpy(examples.targets)
    model.to(DEVICE, memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    steps = int(len(inputs) * ROUND_SHARE) // BATCH
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, PEAK_RATE, rounds * steps, pct_start=0.1
    )
    urgency = torch.full((len(inputs),), _UNSEEN)
    parts = model, optimiser, schedule
    if checkpoint.exists():
        urgency, chance, *states = torch.load(checkpoint, map_location="cpu")
        torch.set_rng_state(chance)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    for done in range(schedule.last_epoch // steps, rounds):
        model.train()
        chosen = torch.multinomial(urgency, steps * BATCH)
        for batch in chosen[torch.randperm(len(chosen))].split(BATCH):
            optimiser.zero_grad()
            losses = loss(model, inputs[batch].to(DEVICE) * QUANTUM, targets[batch].to(DEVICE))
            losses.mean().backward()
            urgency[batch] = 1 + 4 * (losses - losses.median()).detach().clip(0, 1).cpu()
            optimiser.step()
            schedule.step()
        score, saved = _validate(model, loss, validation), io.BytesIO()
        torch.save([urgency, torch.get_rng_state(), *(p.state_dict() for p in parts)], saved)
        write_atomically(checkpoint, saved.getvalue())
        yield done + 1, score


@torch.no_grad()
def load_weights(model: nn.Sequential, path: Path, examples: Examples) -> None:
    """Give `model` the weights that `export` saved.

    The export folds each 2-D batch norm into its convolution. So that norm is set up to add the
    folded bias and otherwise to change nothing on a sample of the `examples`.
    """
    graph = onnx.load(path).graph
    arrays = {a.name: torch.tensor(onnx.numpy_helper.to_array(a)) for a in graph.initializer}
    saved = filter(None, ([arrays[n] for n in node.input if n in arrays] for node in graph.node))
    sample = torch.from_numpy(examples.inputs[:: len(examples.inputs) // 1000]) * QUANTUM
    for layer in model.eval():
        if isinstance(layer, nn.Conv2d):
            layer.weight.data, bias = next(saved)
        elif isinstance(layer, nn.BatchNorm2d):
            layer.running_var, layer.running_mean = torch.var_mean(sample, (0, 2, 3))
            layer.weight.data = (layer.running_var + layer.eps).sqrt()
            layer.bias.data = layer.running_mean + bias
        elif isinstance(layer, nn.BatchNorm1d):
            layer.weight.data, layer.bias.data, layer.running_mean, layer.running_var = next(saved)
        elif isinstance(layer, nn.Linear) and layer.bias is None:
            layer.weight.data = next(saved)[0].T.contiguous()
        elif isinstance(layer, nn.Linear):
            layer.weight.data, layer.bias.data = next(saved)
        sample = layer(sample)


def export(model: nn.Module, example: Examples, path: Path) -> None:
    torch.onnx.export(
        deepcopy(model).eval().to("cpu", memory_format=torch.contiguous_format),
        (torch.from_numpy(example.inputs[:2]) * QUANTUM,),
        saved := io.BytesIO(),
        input_names=["patches"],
        output_names=["answers"],
        dynamic_axes={"patches": {0: "count"}, "answers": {0: "count"}},
        opset_version=13,
        dynamo=False,
    )
    write_atomically(path, saved.getvalue())


def _validate(model: nn.Module, loss: Loss, validation: Examples) -> float:
    model.eval()
    inputs, targets = (
        torch.from_numpy(x).to(DEVICE) for x in (validation.inputs, validation.targets)
    )
    with torch.no_grad():
        batches = torch.arange(len(inputs) // BATCH * BATCH).split(BATCH)
        losses = [loss(model, inputs[batch] * QUANTUM, targets[batch]) for batch in batches]
    return float(torch.cat(losses).mean())
