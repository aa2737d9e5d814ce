find_path(CU2CL_VKFFT_INCLUDE_DIR vkFFT.h PATH_SUFFIXES vkFFT)
find_library(CU2CL_OPENCL_LIBRARY OpenCL)
if(NOT CU2CL_VKFFT_INCLUDE_DIR OR NOT CU2CL_OPENCL_LIBRARY)
  foreach(name cufft cufftw)
    cu2cl_add_missing_library(${name}
      "install libvkfft-dev and ocl-icd-opencl-dev, or set CU2CL_VKFFT_INCLUDE_DIR to the folder of vkFFT.h, and build again")
  endforeach()
  return()
endif()

cu2cl_add_library(cufft
  ALIASES cufftw
  SOURCES api.cpp arrays.cu engine.cpp fftw.cpp transform.cpp
  LINK "${CU2CL_OPENCL_LIBRARY}")
if(TARGET cu2cl_cufft)
  target_include_directories(cu2cl_cufft SYSTEM PRIVATE "${CU2CL_VKFFT_INCLUDE_DIR}")
  # VkFFT only writes the text of kernels, and would take minutes to optimise.
  set_source_files_properties(engine.cpp PROPERTIES
    COMPILE_DEFINITIONS "VKFFT_BACKEND=3;CL_TARGET_OPENCL_VERSION=120"
    COMPILE_OPTIONS -O0)
endif()
