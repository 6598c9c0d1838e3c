histocl_add_examples(example ${CMAKE_CURRENT_SOURCE_DIR} one_call plans)
histocl_isolate_tests()
