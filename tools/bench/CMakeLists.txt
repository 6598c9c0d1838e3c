find_package(OpenMP REQUIRED COMPONENTS CXX)

add_executable(histocl-bench main.cpp checks.cpp contender.cpp distributions.cpp feature_oracle.cpp
  feature_run.cpp features.cpp grid.cpp grid_run.cpp grid_summary.cpp list_oracle.cpp list_run.cpp
  lists.cpp neighbour_run.cpp oracle.cpp referee.cpp report.cpp selection.cpp step_run.cpp steps.cpp
  timing.cpp workload_run.cpp)
histocl_own_target(histocl-bench 0)
target_link_libraries(histocl-bench PRIVATE
  histocl_files histocl_peers CLI11::CLI11 nlohmann_json::nlohmann_json OpenMP::OpenMP_CXX)

# The peers get every optimisation that their users would give them.
add_library(histocl_peers STATIC peers/host.cpp peers/host_steps.cpp)
target_link_libraries(histocl_peers PRIVATE histocl_own OpenMP::OpenMP_CXX)
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-march=native HISTOCL_HAS_MARCH_NATIVE)
if(HISTOCL_HAS_MARCH_NATIVE)
  set_source_files_properties(peers/host.cpp peers/host_steps.cpp
    PROPERTIES COMPILE_OPTIONS -march=native)
endif()

option(HISTOCL_BENCHMARK_OPENCV "Compare with OpenCV, if it is found" ON)
find_path(OPENCV_INCLUDE_DIR opencv2/imgproc.hpp PATH_SUFFIXES opencv4)
find_library(OPENCV_CORE opencv_core)
find_library(OPENCV_IMGPROC opencv_imgproc)
if(HISTOCL_BENCHMARK_OPENCV AND OPENCV_INCLUDE_DIR AND OPENCV_CORE AND OPENCV_IMGPROC)
  target_sources(histocl_peers PRIVATE peers/opencv.cpp)
  target_include_directories(histocl_peers SYSTEM PRIVATE ${OPENCV_INCLUDE_DIR})
  target_link_libraries(histocl_peers PRIVATE ${OPENCV_IMGPROC} ${OPENCV_CORE})
  target_compile_definitions(histocl_peers PUBLIC HISTOCL_HAS_OPENCV)
endif()

include(CheckLanguage)
check_language(CUDA)
if(CMAKE_CUDA_COMPILER)
  # CUB picks its tuning by architecture: that of this machine's GPU, or else Hopper's.
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
    OUTPUT_VARIABLE capability ERROR_QUIET)
  if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND capability MATCHES "^([0-9]+)\\.([0-9])")
    set(CMAKE_CUDA_ARCHITECTURES ${CMAKE_MATCH_1}${CMAKE_MATCH_2})
  elseif(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)
    set(CMAKE_CUDA_ARCHITECTURES 90)
  endif()
  enable_language(CUDA)
  add_library(histocl_cub STATIC
    peers/atomics.cu peers/cub.cu peers/cub_grid.cu peers/cub_lists.cu peers/cub_steps.cu
    peers/cub_trial.cu)
  target_compile_features(histocl_cub PRIVATE cuda_std_17)
  target_include_directories(histocl_cub PRIVATE ${PROJECT_SOURCE_DIR}/tools)
  target_compile_definitions(histocl_cub INTERFACE HISTOCL_HAS_CUB)
  target_link_libraries(histocl_peers PUBLIC histocl_cub)
endif()
