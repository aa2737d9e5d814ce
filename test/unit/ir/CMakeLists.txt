if(NOT TARGET cu2cl_ir)
  return()
endif()

# ../opencl and ../passes add their files to this program, so that GoogleTest's headers are compiled once.
cu2cl_add_test(translator_test SOURCES crash_note_test.cpp fixture.cpp queries_test.cpp text_test.cpp validate_test.cpp
  LIBRARIES cu2cl_linker)
file(GLOB analysis_tests CONFIGURE_DEPENDS ../analysis/*_test.cpp)
target_sources(translator_test PRIVATE ${analysis_tests})
target_include_directories(translator_test PRIVATE .)
target_precompile_headers(translator_test PRIVATE <gmock/gmock.h> <gtest/gtest.h>)
