"""Where a network computes."""

import torch

from ...errors import McwsError

CPU = torch.device("cpu")


def labelling_chars(device: torch.device) -> int:
    """The size of a transformer's batch. On a CPU, its states then stay in the cache."""
    return 700 if device.type == "cpu" else 30_000


def choose_device(gpu_id: int) -> torch.device:
    """-1 is the CPU. Only torch computes, so a GPU needs no CuPy."""
    if gpu_id < 0:
        torch.set_flush_denormal(True)  # Adam's moments for idle rows decay into slow denormals
        return CPU
    if gpu_id < torch.cuda.device_count():
        return torch.device("cuda", gpu_id)
    if gpu_id == 0 and torch.backends.mps.is_available():
        return torch.device("mps")
    raise McwsError(
        f"PyTorch {torch.__version__} finds no GPU {gpu_id}. Install its build for your GPU, as "
        "pytorch.org says, or set gpu_id to -1 for the CPU."
    )
