from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CUDAExtension

setup(
    name="leaky",
    ext_modules=[CUDAExtension("leaky", ["csrc/leaky.cu"])],
    cmdclass={"build_ext": BuildExtension},
)
