# The extension module. pyproject.toml builds this folder as a project of its own.
cmake_minimum_required(VERSION 3.22)
project(histocl_python LANGUAGES CXX)

option(HISTOCL_USE_INSTALLED "Take the library from CMAKE_PREFIX_PATH, not this checkout" OFF)
option(HISTOCL_WARNINGS_AS_ERRORS "Fail the project's own targets on a warning" OFF)

if(HISTOCL_USE_INSTALLED)
  find_package(histocl ${SKBUILD_PROJECT_VERSION} EXACT CONFIG REQUIRED COMPONENTS compiled)
else()
  add_subdirectory(../.. library EXCLUDE_FROM_ALL)
endif()

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(_core NB_STATIC NB_SUPPRESS_WARNINGS extension/module.cpp)
target_link_libraries(_core PRIVATE histocl::compiled)
target_include_directories(_core PRIVATE ..)
target_compile_definitions(_core PRIVATE CL_TARGET_OPENCL_VERSION=120)
if(HISTOCL_WARNINGS_AS_ERRORS)
  target_compile_options(_core PRIVATE -Wall -Wextra -Wconversion -Wno-sign-conversion -Werror)
endif()
install(TARGETS _core LIBRARY DESTINATION histocl COMPONENT python)
