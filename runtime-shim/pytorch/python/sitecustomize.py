"""Gives PyTorch a CUDA device when it is imported under cu2cl-env, and then runs the sitecustomize that this one hides.

Every Python under cu2cl-env reads this file, so it imports nothing that is not loaded already.
"""

import sys


class TorchWatcher:
    def find_spec(self, name: str, path: object = None, target: object = None) -> object:
        if name not in ("torch", "torch._C", "torch.utils.cpp_extension"):
            return None
        from cu2cl_torch import imports

        return imports.find_spec(name, path, [finder for finder in sys.meta_path if finder is not self])


def run_hidden_sitecustomize() -> None:
    from importlib.machinery import PathFinder

    folder = __file__.rpartition("/")[0]
    later = sys.path[sys.path.index(folder) + 1 :] if folder in sys.path else []
    spec = PathFinder.find_spec(__name__, later)
    if spec is not None and spec.loader is not None:
        module = type(sys)(__name__)
        module.__file__ = spec.origin
        sys.modules[__name__] = module
        spec.loader.exec_module(module)


sys.meta_path.insert(0, TorchWatcher())
run_hidden_sitecustomize()
