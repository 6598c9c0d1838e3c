# Clients of a release, which must keep working. Their folder is never edited, so all that depends
# on today's build is here.
set(release ${CMAKE_CURRENT_SOURCE_DIR}/cdb3635)

add_test(NAME released_unedited COMMAND sha256sum --quiet --check ../cdb3635.sha256
  WORKING_DIRECTORY ${release})

histocl_add_examples(released ${release}/cpp one_call plans)
add_library(released_names OBJECT ${release}/cpp/public_names.cpp)
target_link_libraries(released_names PRIVATE histocl::histocl)
target_compile_definitions(released_names PRIVATE CL_TARGET_OPENCL_VERSION=120)

if(HISTOCL_BUILD_C)
  # With the release's headers and today's library, as a program that was never rebuilt has them.
  add_executable(released_spectrum ${release}/c/spectrum.c)
  target_include_directories(released_spectrum BEFORE PRIVATE ${release}/c/include)
  target_compile_definitions(released_spectrum PRIVATE CL_TARGET_OPENCL_VERSION=120)
  target_link_libraries(released_spectrum PRIVATE histocl::c)
  histocl_check_example(released released_spectrum ${release}/c/spectrum.c)
endif()

if(HISTOCL_BUILD_CLI)
  add_test(NAME released_commands COMMAND ${Python3_EXECUTABLE} -B -m unittest commands_test
    WORKING_DIRECTORY ${release}/shell)
  set_tests_properties(released_commands PROPERTIES
    ENVIRONMENT HISTOCL=${PROJECT_BINARY_DIR}/bin/histocl)
endif()
histocl_isolate_tests()
