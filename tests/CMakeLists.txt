find_package(Catch2 REQUIRED)
# The system's Python is the one that has the system's NumPy.
find_program(Python3_EXECUTABLE python3 HINTS /usr/bin)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_program(OCLGRIND oclgrind)
find_program(CLANG clang)

# Python's tests are one process, which compiles hundreds of programs. It starts first.
set(long_test TIMEOUT 2700 COST 2700)

option(HISTOCL_TEST_INSTALLED "Test an installation of build/; this fetches Python packages" OFF)
if(HISTOCL_TEST_INSTALLED)
  add_test(NAME installed COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/installed.sh)
  set_tests_properties(installed PROPERTIES ${long_test})
endif()

add_library(histocl_test_main OBJECT support/main.cpp)
target_compile_options(histocl_test_main PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)
target_link_libraries(histocl_test_main PUBLIC Catch2::Catch2 PRIVATE histocl_own)

# Each *_test.cpp among the sources becomes a test, which runs its cases but the hidden ones.
function(histocl_catch_tests target files_per_unit)
  add_executable(${target} ${ARGN})
  histocl_own_target(${target} ${files_per_unit})
  target_include_directories(${target} PRIVATE .)
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O1>)
  target_link_libraries(${target} PRIVATE histocl_test_main ${CMAKE_DL_LIBS})
  foreach(source IN LISTS ARGN)
    if(source MATCHES "([a-z_0-9]+)_test\\.cpp$" AND NOT source IN_LIST only_hidden_cases)
      add_test(NAME ${CMAKE_MATCH_1}
        COMMAND ${target} --filenames-as-tags "[#${CMAKE_MATCH_1}_test]~[.]" --warn NoAssertions)
    endif()
  endforeach()
endfunction()

set(only_hidden_cases jit/entries_parse_test.cpp jit/oclgrind_test.cpp safety/uninitialised_test.cpp)
file(GLOB_RECURSE sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *_test.cpp)
set(safety_sources ${sources})
list(FILTER safety_sources INCLUDE REGEX ^safety/)
list(FILTER sources EXCLUDE REGEX ^safety/)
include(../tools/tune/sources.cmake)
histocl_catch_tests(histocl-tests 24 ${sources} ${tune_running} ${tune_searching})
histocl_catch_tests(histocl-safety-tests 0 ${safety_sources} safety/spy.cpp
  ../tools/selftest/checks.cpp ../tools/selftest/diagnosis.cpp ../tools/selftest/specimen.cpp)

foreach(part exit two_devices)
  add_test(NAME ${part} COMMAND histocl-safety-tests [${part}] --warn NoAssertions)
endforeach()
set_tests_properties(two_devices PROPERTIES
  ENVIRONMENT "POCL_DEVICES=pthread pthread" SKIP_REGULAR_EXPRESSION "no platform has two devices")
if(EXISTS /usr/share/i18n/locales/de_DE)
  add_test(NAME locale COMMAND sh -c
    "localedef -i de_DE -f ISO-8859-1 ./de_DE && LOCPATH=. $<TARGET_FILE:histocl-safety-tests> [locale]")
endif()

if(CLANG)
  add_test(NAME entries_parse COMMAND histocl-tests [clang] --warn NoAssertions)
else()
  message(WARNING "Clang was not found, so the kernels will not be checked for warnings")
endif()

add_library(foreign_macros OBJECT headers/foreign_macros.cpp)
target_compile_options(foreign_macros PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)
target_link_libraries(foreign_macros PRIVATE histocl::histocl)
target_compile_definitions(foreign_macros PRIVATE CL_TARGET_OPENCL_VERSION=120)

file(GLOB scripts CONFIGURE_DEPENDS headers/*_test.py manual/*_test.py)
foreach(script IN LISTS scripts)
  cmake_path(GET script PARENT_PATH folder)
  string(REGEX REPLACE ".*/(.*)_test\\.py$" "\\1" part ${script})
  add_test(NAME ${part} COMMAND Python3::Interpreter -B -m unittest ${part}_test
    WORKING_DIRECTORY ${folder})
  set_tests_properties(${part} PROPERTIES
    ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CLANG=${CLANG};HISTOCL_BUILD=${PROJECT_BINARY_DIR}")
endforeach()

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
  # Its search for uninitialised values breaks down on optimised code.
  set(tracing ${OCLGRIND} --uninitialized --max-wgsize 32 --compute-units 2
    --build-options "-cl-opt-disable -Dalways_inline=unused" $<TARGET_FILE:histocl-safety-tests>)
  add_test(NAME oclgrind_uninitialised COMMAND ${tracing} [uninitialised])
  add_test(NAME oclgrind_uninitialised_canary COMMAND ${tracing} [uninitialised_canary])
  set_tests_properties(oclgrind_uninitialised_canary PROPERTIES
    PASS_REGULAR_EXPRESSION "Uninitialized value written to global")
  set(clean oclgrind_uninitialised oclgrind oclgrind_small_device oclgrind_own_kernels oclgrind_differential)
  set_tests_properties(${clean} PROPERTIES FAIL_REGULAR_EXPRESSION ${findings})
  add_test(NAME oclgrind_canary COMMAND ${oclgrind} $<TARGET_FILE:histocl-tests> [canary])
  set_tests_properties(oclgrind_canary PROPERTIES PASS_REGULAR_EXPRESSION "Write-write data race")
  set_tests_properties(${clean} oclgrind_canary oclgrind_uninitialised_canary
    PROPERTIES ENVIRONMENT HISTOCL_DEVICE=Oclgrind)
else()
  message(WARNING "Oclgrind was not found, so the race and bounds checks will not run")
endif()

if(HISTOCL_READS_IMAGES)
  set(images HISTOCL_READS_IMAGES=1)
endif()
if(HISTOCL_BUILD_CLI)
  add_subdirectory(fuzz)
  file(GLOB parts RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/cli CONFIGURE_DEPENDS cli/*_test.py)
  list(TRANSFORM parts REPLACE "_test\\.py$" "")
  list(REMOVE_ITEM parts benchmark)
  foreach(part IN LISTS parts)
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
include(intel.cmake)
histocl_isolate_tests()
