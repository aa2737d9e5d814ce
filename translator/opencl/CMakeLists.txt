add_library(cu2cl_printer STATIC
  accesses.cpp
  expression_printer.cpp
  line_breaking.cpp
  naming.cpp
  printer.cpp
  reserved_names.cpp
  type_printer.cpp)
target_link_libraries(cu2cl_printer PUBLIC cu2cl_ir)
