if(TARGET translator_test)
  target_sources(translator_test PRIVATE expression_printer_test.cpp line_breaking_test.cpp naming_test.cpp
                                         printer_test.cpp type_printer_test.cpp)
endif()
