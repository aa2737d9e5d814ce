if(NOT TARGET cu2cl_frontend)
  return()
endif()

cu2cl_add_test(frontend_test SOURCES fixture.cpp linker_test.cpp lowering_test.cpp LIBRARIES cu2cl_frontend cu2cl_parse)
target_include_directories(frontend_test PRIVATE ..)
target_compile_definitions(frontend_test PRIVATE "HEADER_DIRECTORY=\"${PROJECT_SOURCE_DIR}/runtime-shim/include\"")
