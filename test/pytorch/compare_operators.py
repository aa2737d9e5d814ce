"""Runs PyTorch's own samples of its operators (OpInfo) on the CUDA device and on the CPU, forward and backward.

Results must agree in shape, type and value, and so must the inputs afterwards. Samples that the CPU refuses are left
out. Operators whose values are random or arbitrary are compared in shape and type only, and counted apart.
"""

import argparse
import collections
import re
import sys
import types
import unittest
import warnings

import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_flatten, tree_map

# PyTorch's test library wants this package only for a base class.
sys.modules.setdefault("expecttest", types.SimpleNamespace(TestCase=unittest.TestCase))
from torch.testing._internal.common_methods_invocations import op_db  # noqa: E402

UNINITIALIZED = re.compile(r"(new_)?empty.*")
TOLERANCES = {torch.float16: 2e-2, torch.bfloat16: 1e-1, torch.float32: 2e-4, torch.complex64: 2e-4}


def name_of(op):
    return f"{op.name}:{op.variant_test_name}".rstrip(":")


def copied(value, device):
    if isinstance(value, (torch.device, str)) and str(value) == "cpu":
        return device
    if not isinstance(value, torch.Tensor):
        return value
    if value.layout != torch.strided:
        return value.detach().clone().to(device).requires_grad_(value.requires_grad)
    # With its whole storage, so that strides and offsets are the sample's.
    memory = torch.empty(0, dtype=torch.uint8).set_(value.untyped_storage()).to(device, copy=True).untyped_storage()
    copy = torch.empty(0, dtype=value.dtype, device=device).set_(
        memory, value.storage_offset(), value.shape, value.stride()
    )
    return copy.requires_grad_(value.requires_grad)


def tensors_in(value):
    return [leaf for leaf in tree_flatten(value)[0] if isinstance(leaf, torch.Tensor)]


def dense(tensor):
    return tensor if tensor.layout == torch.strided else tensor.to_dense()


def run(function, sample, device, differentiates):
    first, rest, keywords = tree_map(lambda value: copied(value, device), (sample.input, sample.args, sample.kwargs))
    if getattr(function, "__name__", "") == "tensor_split":
        rest = sample.args  # CUDA takes these indices only from the CPU.
    inputs = tensors_in((first, rest, keywords))
    if not inputs:
        keywords["device"] = device
    result = function(first, *rest, **keywords)
    gradients = []
    outputs = [dense(tensor) for tensor in tensors_in(sample.output_process_fn_grad(result)) if tensor.requires_grad]
    leaves = [tensor for tensor in inputs if tensor.requires_grad]
    if differentiates and outputs and leaves:
        weights = [torch.arange(1.0, 1 + out.numel()).sin().view(out.shape).to(out) for out in outputs]
        gradients = torch.autograd.grad(outputs, leaves, weights, allow_unused=True)
    return {"result": result, "inputs": inputs, "gradients": gradients}


class RandomnessWatcher(TorchDispatchMode):
    """Samples restore the generator after a random operator, so its state does not tell of one."""

    saw_random = False

    def __torch_dispatch__(self, op, kinds, arguments=(), keywords=None):
        state = torch.get_rng_state() if torch.Tag.nondeterministic_seeded in op.tags else None
        result = op(*arguments, **keywords or {})
        self.saw_random |= state is not None and not torch.equal(state, torch.get_rng_state())
        return result


def compare(expected, actual, compares_values):
    for part in expected:
        for wanted, found in zip(tree_flatten(expected[part])[0], tree_flatten(actual[part])[0], strict=True):
            if not isinstance(wanted, torch.Tensor):
                assert wanted == found or wanted != wanted or not compares_values, f"{part}: {found}, not {wanted}"
                continue
            assert (wanted.shape, wanted.dtype) == (found.shape, found.dtype), f"{part}: {found.shape} {found.dtype}"
            assert found.is_cuda or part == "inputs", f"{part}: is on the CPU"
            if compares_values:
                wanted, found = dense(wanted.detach().cpu()), dense(found.detach().cpu())
                tolerance = TOLERANCES.get(wanted.dtype, 1e-9 if wanted.is_floating_point() else 0)
                message = lambda text, part=part: f"{part}: {' '.join(text.split())}"  # noqa: E731
                torch.testing.assert_close(found, wanted, rtol=tolerance, atol=tolerance, equal_nan=True, msg=message)


def overlaps_itself(tensor):
    if not isinstance(tensor, torch.Tensor):
        return False
    places = torch.arange(tensor.untyped_storage().nbytes()).as_strided(tensor.shape, tensor.stride())
    return places.unique().numel() < tensor.numel()


def check(op, dtype, is_reference, most_samples):
    """Returns a verdict and its reason."""
    make_samples = op.reference_inputs if is_reference else op.sample_inputs
    has_gradients = op.supports_autograd and dtype in op.supported_backward_dtypes("cpu") and dtype.is_floating_point
    differentiates = has_gradients and not is_reference
    verdict = "no samples"
    variants = [(op.op, differentiates)] + [(op.inplace_variant, False)] * (op.inplace_variant is not None)
    for function, needs_gradients in variants:
        samples = list(make_samples("cpu", dtype, requires_grad=needs_gradients))
        for sample in samples[:: -(-len(samples) // most_samples) or 1]:
            if is_reference and function is op.inplace_variant and overlaps_itself(sample.input):
                continue
            try:
                expected = run(function, sample, "cpu", needs_gradients)
                with RandomnessWatcher() as watcher:
                    run(function, sample, "cpu", False)
            except Exception:
                continue
            compares_values = not watcher.saw_random and not UNINITIALIZED.fullmatch(op.name)
            try:
                actual = run(function, sample, "cuda", needs_gradients)
            except Exception as error:
                return "raises", f"{str(error).splitlines()[0]} {sample.summary()}"
            try:
                compare(expected, actual, compares_values)
            except (AssertionError, ValueError) as error:
                return "differs", f"{error} {sample.summary()}"
            verdict = "agrees" if compares_values or verdict == "agrees" else "agrees in shape"
    return verdict, ""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pattern", nargs="?", default=".*", help="matches the names of the operators to run")
    parser.add_argument("--type", default="float32")
    parser.add_argument("--samples", type=int, default=1000, help="the most of an operator, at even steps")
    parser.add_argument(
        "--reference", action="store_true", help="takes the larger set, of extreme values and strides, forward only"
    )
    parser.add_argument("--shard", type=int, nargs=2, default=(0, 1), metavar=("INDEX", "COUNT"))
    parser.add_argument("--verbose", action="store_true")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    dtype = getattr(torch, options.type)
    chosen = [op for op in op_db if re.fullmatch(options.pattern, name_of(op)) and dtype in op.supported_dtypes("cpu")]
    verdicts = collections.Counter()
    for op in chosen[options.shard[0] :: options.shard[1]]:
        verdict, reason = check(op, dtype, options.reference, options.samples)
        verdicts[verdict] += 1
        if reason or options.verbose:
            print(f"{name_of(op)} {verdict} {reason[:500]}", flush=True)
    print(", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common()))
    return 1 if verdicts["raises"] or verdicts["differs"] or not verdicts["agrees"] else 0


if __name__ == "__main__":
    sys.exit(main())
