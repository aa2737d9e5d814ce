add_library(cu2cl_ir STATIC
  builder.cpp crash_note.cpp ir.cpp queries.cpp sexpr.cpp text_reader.cpp text_writer.cpp type.cpp validate.cpp walk.cpp)
target_link_libraries(cu2cl_ir PUBLIC cu2cl_llvm_headers cu2cl_format)
