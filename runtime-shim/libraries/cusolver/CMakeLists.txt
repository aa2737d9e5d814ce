cu2cl_add_library(cusolver
  USES cublas
  SOURCES
    arguments.cpp cholesky.cpp eigenvalues.cpp entry_points.cpp handles.cpp host_matrix.cpp indefinite.cpp lapack.cpp lu.cpp
    qr.cpp reductions.cpp singular_values.cpp)
