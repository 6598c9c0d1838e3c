# An application in C alone. tools/check_package.sh puts the manual's spectrum.c beside this.
cmake_minimum_required(VERSION 3.22)
project(application LANGUAGES C)

find_package(histocl 0.1 REQUIRED COMPONENTS c)
add_executable(application spectrum.c)
target_compile_definitions(application PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_link_libraries(application PRIVATE histocl::c)
