cu2cl_add_library(nvidia-ml SOURCES api.cpp)
