find_package(Catch2 REQUIRED)
# The system's Python is the one that has the system's NumPy.
find_program(Python3_EXECUTABLE python3 HINTS /usr/bin)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_program(OCLGRIND oclgrind)

option(HISTOCL_TEST_INSTALLED "Test an installation of build/; this fetches Python packages" OFF)
if(HISTOCL_TEST_INSTALLED)
  add_test(NAME installed COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/installed.sh)
endif()

include(../tools/tune/sources.cmake)
add_executable(histocl-tests
  axis/edges_test.cpp
  axis/exactness_test.cpp
  axis/kinds_test.cpp
  axis/traps_test.cpp
  jit/builder_test.cpp
  jit/oclgrind_test.cpp
  stages/count_test.cpp
  stages/fill_test.cpp
  stages/scan_test.cpp
  tuning/entries_test.cpp
  tuning/policy_test.cpp
  input/dataset_test.cpp
  input/function_test.cpp
  input/image_test.cpp
  input/input_test.cpp
  input/iterators_test.cpp
  input/segments_test.cpp
  input/view_test.cpp
  library/bins_test.cpp
  library/container_test.cpp
  library/work_group_test.cpp
  result/derived_test.cpp
  stream/stream_test.cpp
  bin_lists_test.cpp
  combination_test.cpp
  count_if_test.cpp
  grouping_test.cpp
  number_test.cpp
  one_call_test.cpp
  plan_test.cpp
  range_test.cpp
  runtime_test.cpp
  sorted_test.cpp
  weights_test.cpp
  tune/search_test.cpp
  tune/validator_test.cpp
  ${tune_running}
  ${tune_searching})
# Two units, which also shows that the headers link twice.
histocl_own_target(histocl-tests 24)
target_include_directories(histocl-tests PRIVATE .)
target_compile_options(histocl-tests PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O1>)

add_library(histocl_test_main OBJECT support/main.cpp)
target_compile_options(histocl_test_main PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)
target_link_libraries(histocl_test_main PUBLIC Catch2::Catch2 PRIVATE histocl_own)
target_link_libraries(histocl-tests PRIVATE histocl_test_main)

foreach(part combinations weights count images axis exactness count_if datasets digitize fill input
    jit one_call plan range result scan segments sorted stream tuner tuning containers library lists outputs work_groups)
  add_test(NAME ${part} COMMAND histocl-tests [${part}] --warn NoAssertions)
endforeach()

add_executable(histocl-safety-tests
  safety/assumptions_test.cpp
  safety/differential_test.cpp
  safety/events_test.cpp
  safety/faults_test.cpp
  safety/host_test.cpp
  safety/lifetime_test.cpp
  safety/spy.cpp)
histocl_own_target(histocl-safety-tests 0)
target_include_directories(histocl-safety-tests PRIVATE .)
target_compile_options(histocl-safety-tests PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O1>)
target_link_libraries(histocl-safety-tests PRIVATE histocl_test_main ${CMAKE_DL_LIBS})
foreach(part differential assumptions events faults host lifetime exit two_devices)
  add_test(NAME ${part} COMMAND histocl-safety-tests [${part}] --warn NoAssertions)
endforeach()
set_tests_properties(two_devices PROPERTIES
  ENVIRONMENT "POCL_DEVICES=pthread pthread" SKIP_REGULAR_EXPRESSION "no platform has two devices")
if(EXISTS /usr/share/i18n/locales/de_DE)
  add_test(NAME locale COMMAND sh -c
    "localedef -i de_DE -f ISO-8859-1 ./de_DE && LOCPATH=. $<TARGET_FILE:histocl-safety-tests> [locale]")
endif()

if(OCLGRIND)
  # Oclgrind exits with 0 whatever it finds.
  set(findings "data race|Invalid (read|write|memory)|Unaligned|Uninitialized|divergence|Oclgrind - |OCLGRIND FATAL")
  set(oclgrind ${OCLGRIND} --data-races --uniform-writes --check-api --compute-units 2)
  add_test(NAME oclgrind COMMAND ${oclgrind} $<TARGET_FILE:histocl-tests> [oclgrind])
  add_test(NAME oclgrind_small_device
    COMMAND ${oclgrind} --max-wgsize 64 --local-mem-size 16384 $<TARGET_FILE:histocl-tests> [oclgrind])
  add_test(NAME oclgrind_own_kernels
    COMMAND ${oclgrind} $<TARGET_FILE:histocl-tests> [containers],[library],[lists],[outputs],[work_groups])
  add_test(NAME oclgrind_differential
    COMMAND ${oclgrind} --max-wgsize 64 --local-mem-size 16384 $<TARGET_FILE:histocl-safety-tests> [differential])
  set(clean oclgrind oclgrind_small_device oclgrind_own_kernels oclgrind_differential)
  set_tests_properties(${clean} PROPERTIES FAIL_REGULAR_EXPRESSION ${findings})
  add_test(NAME oclgrind_canary COMMAND ${oclgrind} $<TARGET_FILE:histocl-tests> [canary])
  set_tests_properties(oclgrind_canary PROPERTIES PASS_REGULAR_EXPRESSION ${findings})
  set_tests_properties(${clean} oclgrind_canary PROPERTIES ENVIRONMENT HISTOCL_DEVICE=Oclgrind)
else()
  message(WARNING "Oclgrind was not found, so the race and bounds checks will not run")
endif()

if(HISTOCL_READS_IMAGES)
  set(images HISTOCL_READS_IMAGES=1)
endif()
if(HISTOCL_BUILD_CLI)
  add_subdirectory(fuzz)
  foreach(part axes batches channels combinations commands drawings environment estimates inputs large_files limits outputs text tune weights)
    add_test(NAME cli_${part} COMMAND Python3::Interpreter -B -m unittest ${part}_test
      WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/cli)
    set_tests_properties(cli_${part} PROPERTIES
      ENVIRONMENT "HISTOCL=${PROJECT_BINARY_DIR}/bin/histocl;${images}")
  endforeach()
endif()
if(HISTOCL_BUILD_BENCHMARK)
  add_test(NAME benchmark COMMAND Python3::Interpreter -B -m unittest benchmark_test
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/cli)
  set_tests_properties(benchmark PROPERTIES ENVIRONMENT HISTOCL=${PROJECT_BINARY_DIR}/bin/histocl-bench)
endif()
histocl_isolate_tests()
