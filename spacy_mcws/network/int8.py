"""A transformer's linear layers in 8 bits, for labelling on a CPU."""

import torch
from torch import Tensor, nn

_MOST_WEIGHT = 63  # AVX2 adds two products in 16 bits, which larger weights would overflow
_MOST_INPUT = 127
_ZERO = 128


class Int8Linear(nn.Module):
    """Each token has its own scale: torch's dynamic quantization has one for the whole batch,
    so that one outlier coarsens all, and a label depends on its neighbours."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        weight = linear.weight.detach()
        scales = _scales(weight, _MOST_WEIGHT)
        levels = (weight / scales).round().to(torch.int8)
        zeros = torch.zeros(len(weight), dtype=torch.long)
        self.weight = torch.ops.onednn.qlinear_prepack(levels, None), scales[:, 0], zeros
        self.bias = torch.zeros(()) if linear.bias is None else linear.bias.detach()

    def forward(self, input: Tensor) -> Tensor:
        rows = input.flatten(0, -2)
        scales = _scales(rows, _MOST_INPUT)
        shifted = (rows * scales.reciprocal()).add_(_ZERO + 0.5)
        levels = torch.from_numpy(shifted.numpy().astype("uint8"))  # torch's cast is not vectorized
        products = torch.ops.onednn.qlinear_pointwise(
            levels, 1.0, _ZERO, *self.weight, None, 1.0, 0, torch.float32, "none", [], ""
        )
        torch.addcmul(self.bias, products, scales, out=products)
        return products.unflatten(0, input.shape[:-1])


def use_int8(module: nn.Module) -> None:
    for name, child in module.named_children():
        if isinstance(child, nn.Linear):
            setattr(module, name, Int8Linear(child))
        else:
            use_int8(child)


def _scales(rows: Tensor, most: int) -> Tensor:
    largest = torch.maximum(rows.amax(1, keepdim=True), -rows.amin(1, keepdim=True))
    return largest.clamp_(min=1e-12) / most
