cmake_minimum_required(VERSION 3.22)
project(histocl VERSION 0.1.0 LANGUAGES CXX
  DESCRIPTION "Exact histograms and bin-to-items indexes on any OpenCL device")

option(HISTOCL_BUILD_C "Build the shared library of the C API" ${PROJECT_IS_TOP_LEVEL})
option(HISTOCL_BUILD_CLI "Build the histocl command" ${PROJECT_IS_TOP_LEVEL})
option(HISTOCL_BUILD_BENCHMARK "Build histocl-bench" ${PROJECT_IS_TOP_LEVEL})
option(HISTOCL_BUILD_TESTS "Build the tests and the manual's examples" ${PROJECT_IS_TOP_LEVEL})
option(HISTOCL_INSTALL "Add install rules, and the .deb at the top level" ${PROJECT_IS_TOP_LEVEL})
option(HISTOCL_WARNINGS_AS_ERRORS "Fail the project's own targets on a warning" OFF)

find_package(Boost 1.74 CONFIG REQUIRED)
find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)

if(Boost_VERSION VERSION_LESS 1.81 AND CMAKE_CXX_COMPILER_ID MATCHES Clang)
  include(tools/cmake/old_boost.cmake)
endif()

include(tools/cmake/embed_files.cmake)
histocl_embed_files(kernels *.cl histocl/detail/jit/embedded_kernels.ipp)
histocl_embed_files(tuning *.json histocl/detail/tuning/embedded_tuning.ipp)

add_library(histocl INTERFACE)
add_library(histocl::histocl ALIAS histocl)
target_compile_features(histocl INTERFACE cxx_std_20)
target_include_directories(histocl INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>)
target_link_libraries(histocl INTERFACE Boost::headers OpenCL::OpenCL Threads::Threads)
# A unit that has all of the library has more sections than a plain object file for Windows holds.
if(MSVC)
  target_compile_options(histocl INTERFACE $<$<COMPILE_LANGUAGE:CXX>:/bigobj>)
elseif(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  target_compile_options(histocl INTERFACE -Wa,-mbig-obj)
endif()

# Built only if something links it.
add_library(histocl_compiled STATIC EXCLUDE_FROM_ALL src/compiled.cpp src/embedded.cpp)
add_library(histocl::compiled ALIAS histocl_compiled)
set_target_properties(histocl_compiled PROPERTIES EXPORT_NAME compiled
  POSITION_INDEPENDENT_CODE ON VISIBILITY_INLINES_HIDDEN ON)
target_compile_definitions(histocl_compiled PUBLIC HISTOCL_COMPILED)
target_compile_options(histocl_compiled PRIVATE
  $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-fno-fast-math>)
target_link_libraries(histocl_compiled PUBLIC histocl)

if(HISTOCL_BUILD_C OR HISTOCL_BUILD_CLI OR HISTOCL_BUILD_BENCHMARK OR HISTOCL_BUILD_TESTS)
  include(tools/cmake/own_targets.cmake)
  add_subdirectory(tools)
endif()
if(HISTOCL_BUILD_TESTS)
  enable_testing()
  include(tools/cmake/examples.cmake)
  add_subdirectory(tests)
  add_subdirectory(docs/examples)
  add_subdirectory(examples)
  if(HISTOCL_BUILD_C)
    enable_language(C)
    add_subdirectory(tests/c)
  endif()
  add_subdirectory(tests/released)
endif()
if(HISTOCL_INSTALL)
  include(tools/cmake/install.cmake)
endif()
if(HISTOCL_INSTALL AND PROJECT_IS_TOP_LEVEL)
  include(tools/cmake/debian_package.cmake)
endif()
