cmake_minimum_required(VERSION 3.22)
project(histocl VERSION 0.1.0 LANGUAGES CXX
  DESCRIPTION "Exact histograms and bin-to-items indexes on any OpenCL device")

option(HISTOCL_BUILD_CLI "Build the histocl command" ${PROJECT_IS_TOP_LEVEL})
option(HISTOCL_BUILD_BENCHMARK "Build histocl-bench" ${PROJECT_IS_TOP_LEVEL})
option(HISTOCL_BUILD_TESTS "Build the tests and the manual's examples" ${PROJECT_IS_TOP_LEVEL})
option(HISTOCL_INSTALL "Add install rules, and the .deb at the top level" ${PROJECT_IS_TOP_LEVEL})
option(HISTOCL_WARNINGS_AS_ERRORS "Fail the project's own targets on a warning" OFF)

find_package(Boost 1.74 CONFIG REQUIRED)
find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)

include(tools/cmake/embed_files.cmake)
histocl_embed_files(kernels *.cl histocl/jit/embedded_kernels.hpp)
histocl_embed_files(tuning *.json histocl/tuning/embedded_tuning.hpp)

add_library(histocl INTERFACE)
add_library(histocl::histocl ALIAS histocl)
target_compile_features(histocl INTERFACE cxx_std_20)
target_include_directories(histocl INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>)
target_link_libraries(histocl INTERFACE Boost::headers OpenCL::OpenCL Threads::Threads)

if(HISTOCL_BUILD_CLI OR HISTOCL_BUILD_BENCHMARK OR HISTOCL_BUILD_TESTS)
  include(tools/cmake/own_targets.cmake)
  add_subdirectory(tools)
endif()
if(HISTOCL_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(docs/examples)
endif()
if(HISTOCL_INSTALL)
  include(tools/cmake/install.cmake)
endif()
if(HISTOCL_INSTALL AND PROJECT_IS_TOP_LEVEL)
  include(tools/cmake/debian_package.cmake)
endif()
