include(../programs.cmake)
add_test(NAME layout COMMAND "${Python3_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/layout_test.py")
