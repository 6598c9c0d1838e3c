cmake_minimum_required(VERSION 3.22)
project(particles LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL)
  find_package(histocl 0.1 REQUIRED COMPONENTS compiled)
endif()

add_executable(particles main.cpp)
target_link_libraries(particles PRIVATE histocl::compiled)
target_compile_definitions(particles PRIVATE
  CL_TARGET_OPENCL_VERSION=120 CL_HPP_TARGET_OPENCL_VERSION=120 CL_HPP_MINIMUM_OPENCL_VERSION=120
  CL_HPP_ENABLE_EXCEPTIONS)

# The kernel's source becomes a string in the program.
file(READ move.cl source)
set_directory_properties(PROPERTIES CMAKE_CONFIGURE_DEPENDS move.cl)
file(CONFIGURE OUTPUT move_source.hpp @ONLY
  CONTENT "inline constexpr const char* move_source = R\"cl(@source@)cl\";\n")
target_include_directories(particles PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
