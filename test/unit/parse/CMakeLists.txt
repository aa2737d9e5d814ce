if(NOT TARGET cu2cl_parse)
  return()
endif()

cu2cl_add_test(parse_test SOURCES parse_test.cpp LIBRARIES cu2cl_parse)
target_compile_definitions(parse_test PRIVATE "HEADER_DIRECTORY=\"${PROJECT_SOURCE_DIR}/runtime-shim/include\"")
