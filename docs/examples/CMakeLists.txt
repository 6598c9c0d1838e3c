set(whole_programs one_call plans)
set(short_examples accumulating batches derived doublets equalisation images inversion
  neighbours points policies ranges sorted streaming weights)

list(TRANSFORM short_examples APPEND .cpp OUTPUT_VARIABLE sources)
add_executable(example_short main.cpp ${sources})
foreach(example IN LISTS whole_programs)
  add_executable(example_${example} ${example}.cpp)
endforeach()
foreach(program short ${whole_programs})
  histocl_own_target(example_${program} 0)
  target_compile_options(example_${program} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)
endforeach()

foreach(example IN LISTS whole_programs short_examples)
  set(program example_short)
  if(example IN_LIST whole_programs)
    set(program example_${example})
  endif()
  add_test(NAME example_${example}
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${program}> -DNAME=${example}
      -DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}/${example}.cpp
      -P ${PROJECT_SOURCE_DIR}/tools/cmake/check_example.cmake)
endforeach()
histocl_isolate_tests()
