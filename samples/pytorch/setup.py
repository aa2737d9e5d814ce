from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CUDAExtension

setup(
    name="chamfer",
    py_modules=[],
    ext_modules=[CUDAExtension("chamfer", ["chamfer.cu"])],
    cmdclass={"build_ext": BuildExtension},
)
