cu2cl_add_library(cusparse SOURCES
  conversions.cpp descriptors.cpp elimination.cu factorizations.cpp operations.cu pattern.cpp products.cpp schedule.cpp
  solves.cpp sorting.cpp sparse_products.cpp tridiagonal.cu)
