if(NOT TARGET cu2cl_ir)
  return()
endif()

# ../opencl and ../passes add their files to this program, so that GoogleTest's headers are compiled once.
cu2cl_add_test(translator_test SOURCES crash_note_test.cpp fixture.cpp queries_test.cpp text_test.cpp validate_test.cpp
  LIBRARIES cu2cl_linker)
target_include_directories(translator_test PRIVATE .)
target_precompile_headers(translator_test PRIVATE <gmock/gmock.h> <gtest/gtest.h>)
