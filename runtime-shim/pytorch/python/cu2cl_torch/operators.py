"""The operators that PyTorch calls for a CUDA tensor, and for which it has no kernel on the CPU."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

aten = torch.ops.aten
library = torch.library.Library("aten", "IMPL", "CUDA")


def biased(gates: Tensor, bias: Tensor | None) -> Tensor:
    return gates if bias is None else gates + bias


def lstm_cell(
    of_input: Tensor, of_hidden: Tensor, cell: Tensor, input_bias: Any = None, hidden_bias: Any = None
) -> tuple[Tensor, ...]:
    enter, forget, candidate, leave = (biased(of_input, input_bias) + biased(of_hidden, hidden_bias)).chunk(4, 1)
    gates = enter, forget, candidate, leave = enter.sigmoid(), forget.sigmoid(), candidate.tanh(), leave.sigmoid()
    new_cell = forget * cell + enter * candidate
    return leave * new_cell.tanh(), new_cell, torch.cat(gates, 1)


def lstm_cell_backward(
    grad_hidden: Any, grad_cell: Any, cell: Tensor, new_cell: Tensor, gates: Tensor, has_bias: bool
) -> tuple[Tensor | None, ...]:
    enter, forget, candidate, leave = gates.chunk(4, 1)
    squashed = new_cell.tanh()
    if grad_hidden is None:
        grad_hidden = torch.zeros_like(cell)
    grad = biased(aten.tanh_backward(grad_hidden * leave, squashed), grad_cell)
    parts = (
        aten.sigmoid_backward(grad * candidate, enter),
        aten.sigmoid_backward(grad * cell, forget),
        aten.tanh_backward(grad * enter, candidate),
        aten.sigmoid_backward(grad_hidden * squashed, leave),
    )
    grad_gates = torch.cat(parts, 1)
    return grad_gates, grad * forget, grad_gates.sum(0) if has_bias else None


def gru_cell(
    of_input: Tensor, of_hidden: Tensor, hidden: Tensor, input_bias: Any = None, hidden_bias: Any = None
) -> tuple[Tensor, ...]:
    input_reset, input_update, input_new = biased(of_input, input_bias).chunk(3, 1)
    hidden_reset, hidden_update, hidden_new = biased(of_hidden, hidden_bias).chunk(3, 1)
    reset = (input_reset + hidden_reset).sigmoid()
    update = (input_update + hidden_update).sigmoid()
    new = (input_new + reset * hidden_new).tanh()
    return new + update * (hidden - new), torch.cat((reset, update, new, hidden, hidden_new), 1)


def gru_cell_backward(grad: Tensor, saved: Tensor, has_bias: bool) -> tuple[Tensor | None, ...]:
    reset, update, new, hidden, hidden_new = saved.chunk(5, 1)
    grad_new = aten.tanh_backward(grad * (1 - update), new)
    grad_reset = aten.sigmoid_backward(grad_new * hidden_new, reset)
    grad_update = aten.sigmoid_backward(grad * (hidden - new), update)
    of_input = torch.cat((grad_reset, grad_update, grad_new), 1)
    of_hidden = torch.cat((grad_reset, grad_update, grad_new * reset), 1)
    biases = (of_input.sum(0), of_hidden.sum(0)) if has_bias else (None, None)
    return of_input, of_hidden, grad * update, *biases


def unscale(grads: list[Tensor], found_infinity: Tensor, inverse_scale: Tensor) -> None:
    """The CPU has this one, but a GPU would send it every gradient of every step."""
    for grad in grads:
        found_infinity.masked_fill_(grad.isfinite().all().logical_not(), 1)
        grad.mul_(inverse_scale.reshape(()))


def never(*arguments: Any) -> bool:
    return False


KERNELS = {
    "_thnn_fused_lstm_cell": lstm_cell,
    "_thnn_fused_lstm_cell_backward_impl": lstm_cell_backward,
    "_thnn_fused_gru_cell": gru_cell,
    "_thnn_fused_gru_cell_backward": gru_cell_backward,
    "_amp_foreach_non_finite_check_and_unscale_": unscale,
    "_use_cudnn_ctc_loss": never,
    "_use_cudnn_ctc_loss.Tensor": never,
    "_use_miopen_ctc_loss": never,
    "_use_miopen_ctc_loss.Tensor": never,
}


def install() -> None:
    for name, kernel in KERNELS.items():
        if hasattr(aten, name.partition(".")[0]):
            library.impl(name, kernel)
