# Settings for the project's own tools, tests and examples. None of them reaches a user's targets.

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_library(histocl_own INTERFACE)
target_link_libraries(histocl_own INTERFACE histocl::compiled)
target_include_directories(histocl_own INTERFACE ${PROJECT_SOURCE_DIR}/tools)
target_compile_definitions(histocl_own INTERFACE CL_TARGET_OPENCL_VERSION=120)
set(histocl_warnings -Wall -Wextra -Wpedantic -Wconversion -Wno-sign-conversion)
if(HISTOCL_WARNINGS_AS_ERRORS)
  list(APPEND histocl_warnings -Werror)
endif()
set(histocl_cxx_warnings "$<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>:${histocl_warnings}>")
target_compile_options(histocl_own INTERFACE "${histocl_cxx_warnings}")
target_compile_options(histocl_compiled PRIVATE "${histocl_cxx_warnings}")
if(MSVC)
  target_compile_options(histocl_own INTERFACE /utf-8)
  target_compile_definitions(histocl_own INTERFACE
    NOMINMAX _CRT_NONSTDC_NO_WARNINGS _CRT_SECURE_NO_WARNINGS)
endif()

# Each unit pays about five seconds for Boost's headers, so a target's files compile together,
# `files_per_unit` at a time (0: all).
function(histocl_own_target target files_per_unit)
  target_link_libraries(${target} PRIVATE histocl_own)
  set_target_properties(${target} PROPERTIES
    UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE ${files_per_unit}
    UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
endfunction()

# Keeps the developer's own tuning away from the tests that this folder has added so far.
function(histocl_isolate_tests)
  get_property(tests DIRECTORY PROPERTY TESTS)
  set_tests_properties(${tests} PROPERTIES ENVIRONMENT_MODIFICATION
    "XDG_CONFIG_HOME=set:${PROJECT_BINARY_DIR}/test_config;HISTOCL_TUNING=unset:;HISTOCL_SHAPES=unset:")
endfunction()
