# An application in C++, which takes histocl from FROM_FOLDER, from FROM_URL at FROM_COMMIT, or else
# from an installation.
cmake_minimum_required(VERSION 3.22)
project(application LANGUAGES CXX)
enable_testing()

if(FROM_FOLDER)
  add_subdirectory(${FROM_FOLDER} histocl)
elseif(FROM_URL)
  include(FetchContent)
  FetchContent_Declare(histocl GIT_REPOSITORY ${FROM_URL} GIT_TAG ${FROM_COMMIT})
  FetchContent_MakeAvailable(histocl)
else()
  find_package(histocl 0.1 REQUIRED)
endif()

add_executable(application main.cpp spectrum.cpp)
target_compile_definitions(application PRIVATE CL_TARGET_OPENCL_VERSION=300)
target_link_libraries(application PRIVATE histocl::histocl)

if(FROM_FOLDER OR FROM_URL)
  foreach(property BUILDSYSTEM_TARGETS SUBDIRECTORIES TESTS)
    get_directory_property(found DIRECTORY ${histocl_SOURCE_DIR} ${property})
    list(APPEND brought_along ${found})
  endforeach()
  if(NOT brought_along STREQUAL "histocl")
    message(FATAL_ERROR "histocl should add only its own target, but added: ${brought_along}")
  endif()
endif()
