"""Which lower precisions a device has. Elsewhere torch emulates them, some 50 times slower."""

from contextlib import AbstractContextManager, nullcontext

import torch

from ..errors import check_choice

_PRECISIONS = ("float32", "bfloat16", "int8")
_CPU_FEATURES = {"bfloat16": "avx512_bf16", "int8": "avx2"}


def usable_precision(wanted: str, device: torch.device) -> str:
    """`wanted` if the device computes it in hardware, and else float32."""
    check_choice("precision", wanted, _PRECISIONS)
    if device.type == "cpu":
        in_hardware = torch.cpu.get_capabilities().get(_CPU_FEATURES.get(wanted, ""))
    else:
        in_hardware = (
            wanted == "bfloat16"
            and device.type == "cuda"
            and torch.cuda.is_bf16_supported(including_emulation=False)
        )
    return wanted if in_hardware else "float32"


def in_bfloat16(device: torch.device, enabled: bool = True) -> AbstractContextManager:
    """Autocast, on a device that computes it in hardware."""
    if torch.amp.is_autocast_available(device.type):
        enabled = enabled and usable_precision("bfloat16", device) == "bfloat16"
        return torch.autocast(device.type, torch.bfloat16 if enabled else None, enabled)
    return nullcontext()
