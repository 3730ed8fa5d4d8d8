"""Loads an exported net's weights back, so that training can go on from them."""

from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

FILTER_SIZE = 0.1  # root mean square, as training leaves it: with batch norm it sets how far a step goes


def load_weights(net: nn.Module, path: Path, sample: list[Tensor]) -> None:
    """Export folds batch norm into the convolutions. A `sample` of inputs serves to unfold it."""
    graph = onnx.load(path).graph
    stored = {each.name: torch.tensor(numpy_helper.to_array(each)) for each in graph.initializer}
    net.load_state_dict(stored, strict=False)  # whatever export left alone has kept its name
    hooks = []
    for node in graph.node:
        if node.op_type not in ("Conv", "MatMul"):
            continue
        name = node.name.split("/")[-2].removesuffix(".0")
        (weighing, norm, _), weight = net.get_submodule(name), stored[node.input[1]]
        if node.op_type == "MatMul":
            weighing.weight.data.copy_(weight.T)
        else:
            sizes = weight.square().mean((1, 2, 3)).sqrt().clamp(min=1e-6) / FILTER_SIZE
            weighing.weight.data.copy_(weight / sizes[:, None, None, None])
            hooks.append(_unfold(norm, sizes, stored[node.input[2]]))
    with torch.no_grad():
        net.eval()(*sample)
    net.train()
    for hook in hooks:
        hook.remove()


def _unfold(norm: nn.BatchNorm2d, gain: Tensor, bias: Tensor) -> torch.utils.hooks.RemovableHandle:
    """On its next input, the norm learns that input's statistics, and how to give `gain` and `bias` still."""

    def learn(_: nn.Module, inputs: tuple[Tensor]) -> None:
        variance, mean = torch.var_mean(inputs[0], (0, 2, 3))
        norm.running_mean.copy_(mean)
        norm.running_var.copy_(variance)
        norm.weight.copy_(gain * (variance + norm.eps).sqrt())
        norm.bias.copy_(gain * mean + bias)

    return norm.register_forward_pre_hook(learn)
