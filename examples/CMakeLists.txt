# Each folder here is a project of its own. This builds and tests them along with histocl.
add_subdirectory(particles)
target_compile_options(particles PRIVATE "${histocl_cxx_warnings}" $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O1>)
add_test(NAME example_particles COMMAND particles 500 particles.svg)
set_tests_properties(example_particles PROPERTIES
  PASS_REGULAR_EXPRESSION "\n[1-9][0-9][0-9][0-9]+ pairs of 3072 particles touch")
histocl_isolate_tests()
