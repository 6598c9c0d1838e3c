histocl_add_examples(example ${CMAKE_CURRENT_SOURCE_DIR} first plans embedding)
if(HISTOCL_TEST_INSTALLED)
  add_test(NAME example_project
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/project/check.sh ${PROJECT_BINARY_DIR})
endif()
histocl_isolate_tests()
