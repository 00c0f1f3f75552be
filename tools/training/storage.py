"""Saves a network as ONNX, and loads it again to train it further."""

import io
from copy import deepcopy
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

from dictionaries.files import write_atomically
from tools.training.models import Block

_HALF = ".half"


def save(model: nn.Module, example: Tensor, path: Path) -> None:
    """Batch norms are folded into their convolutions, and kernels are stored in 16 bits."""
    folded = deepcopy(model).eval().cpu().to(memory_format=torch.contiguous_format)
    for block in folded.modules():
        if isinstance(block, Block):
            block.conv = nn.utils.fuse_conv_bn_eval(block.conv, block.norm)
            block.norm = nn.Identity()
    torch.onnx.export(
        folded,
        (example[:1].cpu(),),
        exported := io.BytesIO(),
        input_names=["input"],
        output_names=["output"],
        dynamic_axes={"input": {2: "height", 3: "width"}, "output": {2: "rows", 3: "columns"}},
        opset_version=13,
        dynamo=False,
    )
    saved = onnx.load_from_string(exported.getvalue())
    for tensor in saved.graph.initializer:
        if len(tensor.dims) == 4 and np.prod(tensor.dims) > 1000:  # the edge kernels stay exact
            name, half = tensor.name, numpy_helper.to_array(tensor).astype(np.float16)
            tensor.CopyFrom(numpy_helper.from_array(half, name + _HALF))
            cast = helper.make_node("Cast", [name + _HALF], [name], to=onnx.TensorProto.FLOAT)
            saved.graph.node.insert(0, cast)
    write_atomically(path, saved.SerializeToString())


@torch.no_grad()
def load(model: nn.Module, example: Tensor, path: Path) -> None:
    """Give `model` the weights that `save` stored.

    Each batch norm is set up to add the folded bias, and otherwise to change nothing on `example`.
    """
    arrays = {
        tensor.name.removesuffix(_HALF): torch.tensor(numpy_helper.to_array(tensor)).to(example)
        for tensor in onnx.load(path).graph.initializer
    }
    model.load_state_dict(arrays, strict=False)
    names = {block: name for name, block in model.named_modules() if isinstance(block, Block)}

    def unfold(block: Block, inputs: tuple[Tensor]) -> None:
        lengths = block.conv.weight.flatten(1).norm(dim=1) + 1e-6
        block.conv.weight /= lengths[:, None, None, None]  # so that all kernels learn equally fast
        norm = block.norm
        norm.running_var, norm.running_mean = torch.var_mean(block.conv(*inputs), (0, 2, 3))
        norm.weight.copy_((norm.running_var + norm.eps).sqrt() * lengths)
        norm.bias.copy_(norm.running_mean * lengths + arrays[f"{names[block]}.conv.bias"])

    hooks = [block.register_forward_pre_hook(unfold) for block in names]
    model.eval()(example)
    for hook in hooks:
        hook.remove()
