"""Gives PyTorch a CUDA device when it is imported under cu2cl-env, and then runs the sitecustomize that this one hides.

Every Python under cu2cl-env reads this file, so it imports nothing that is not loaded already.
"""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec


class TorchWatcher:
    def find_spec(self, name: str, path: object = None, target: object = None) -> "ModuleSpec | None":
        if name not in ("torch", "torch._C", "torch.utils.cpp_extension"):
            return None
        from cu2cl_torch import imports

        return imports.find_spec(name, path, [finder for finder in sys.meta_path if finder is not self])


def run_hidden_sitecustomize() -> None:
    folder = __file__.rpartition("/")[0]
    place = sys.path.index(folder)
    del sys.path[place]
    ours = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ModuleNotFoundError as error:
        if error.name != __name__:
            raise
    finally:
        sys.path.insert(place, folder)
        sys.modules.setdefault(__name__, ours)


sys.meta_path.insert(0, TorchWatcher())
run_hidden_sitecustomize()
