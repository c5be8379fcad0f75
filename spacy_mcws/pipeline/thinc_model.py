"""The network as a thinc model. Importing this module does not import torch."""

from typing import TYPE_CHECKING, Any

from thinc.api import ArgsKwargs, Model, PyTorchWrapper_v2, torch2xp

from ..errors import check_choice

if TYPE_CHECKING:
    from ..network.network import Network


def unbuilt(variants: tuple[str, ...], **layers: Any) -> Model:
    """The sizes of the tables depend on the data, so the network is attached at initialization."""
    check_choice("variant", layers["variant"], variants)
    return Model("mcws_network", _forward, attrs={"layers": layers})


def _forward(model: Model, inputs: Any, is_train: bool) -> Any:
    return model.layers[0](inputs, is_train)


def wrap(network: "Network") -> Model:
    """From (batch, criteria) to emissions. The shim moves the network to thinc's device."""
    return PyTorchWrapper_v2(network, convert_inputs=_as_arguments, convert_outputs=_as_array)


def _as_arguments(model: Model, inputs: tuple, is_train: bool) -> Any:
    return ArgsKwargs(args=inputs, kwargs={}), lambda gradients: ()


def _as_array(model: Model, inputs_and_outputs: tuple, is_train: bool) -> Any:
    return torch2xp(inputs_and_outputs[1].float()), lambda gradients: ()
