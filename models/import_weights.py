"""Loads exported weights back into a network, so that training can go on from them without a checkpoint."""

from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

ROW_NORM = 1.2  # the usual norm of a filter trained by Muon: restoring it keeps the effective learning rate


def import_weights(network: nn.Module, exported: Path, pictures: Tensor) -> None:
    """Export folds each batch norm into its convolution. This unfolds it again, with the statistics of `pictures`."""
    graph = onnx.load(exported).graph
    values = {tensor.name: torch.tensor(onnx.numpy_helper.to_array(tensor)) for tensor in graph.initializer}
    layers = ([values[name] for name in node.input[1:]] for node in graph.node if node.op_type in ("Conv", "Gemm"))
    folded: list[Tensor] = []  # the last convolution's scale and bias, for the batch norm after it

    def load(module: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        if isinstance(module, nn.BatchNorm2d):
            scale, bias = folded
            module.running_mean.copy_(inputs[0].mean((0, 2, 3)))
            module.running_var.copy_(inputs[0].var((0, 2, 3)))
            module.weight.copy_(scale * (module.running_var + module.eps).sqrt())
            module.bias.copy_(scale * module.running_mean + bias)
        elif isinstance(module, nn.Conv2d | nn.Linear):
            weight, bias = next(layers)
            if module.bias is None:
                folded[:] = weight.flatten(1).norm(dim=1).clamp(min=1e-9) / ROW_NORM, bias
                weight = weight / folded[0].view(-1, 1, 1, 1)
            else:
                module.bias.copy_(bias)
            module.weight.copy_(weight)

    # Layers are exported in the order in which they run, so each is loaded just before it does.
    hooks = [module.register_forward_pre_hook(load) for module in network.modules()]
    with torch.no_grad():
        network.eval()(pictures)
    for hook in hooks:
        hook.remove()
    network.train()
