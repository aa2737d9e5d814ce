add_library(cu2cl_printer STATIC
  accesses.cpp description.cpp expression_printer.cpp lane_races.cpp memory_use.cpp naming.cpp polynomial.cpp
  printer.cpp reserved_names.cpp stored_pointers.cpp type_printer.cpp)
target_link_libraries(cu2cl_printer PUBLIC cu2cl_ir)
