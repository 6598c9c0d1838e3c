cmake_minimum_required(VERSION 3.22)
project(first LANGUAGES CXX)

find_package(histocl 0.1 REQUIRED COMPONENTS compiled)
add_executable(first first.cpp)
target_link_libraries(first PRIVATE histocl::compiled)
