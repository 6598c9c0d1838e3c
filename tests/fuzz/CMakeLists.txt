# The quick run. libfuzzer.sh is the long one, on the same targets and seeds.
add_executable(histocl-mutations mutations.cpp)
target_link_libraries(histocl-mutations PRIVATE histocl_own histocl_files)
target_compile_options(histocl-mutations PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)
add_test(NAME fuzz COMMAND histocl-mutations ${CMAKE_CURRENT_SOURCE_DIR}/seeds 20000)
