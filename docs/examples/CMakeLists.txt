foreach(example one_call plans)
  add_executable(example_${example} ${example}.cpp)
  target_link_libraries(example_${example} PRIVATE histocl_own)
  target_compile_options(example_${example} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)
  add_test(NAME example_${example} COMMAND example_${example})
endforeach()
set_tests_properties(example_one_call PROPERTIES PASS_REGULAR_EXPRESSION
  "^counts: 1 3 1\ndropped: 1\nbin 1: 0 2 5\nheavy: 2\nrunning sums: 0 2 5 6\n$")
set_tests_properties(example_plans PROPERTIES PASS_REGULAR_EXPRESSION
  "^out to 20: 0 3 3\nout to 8: 0 1 2\nprograms built in the loop: 0\n$")
