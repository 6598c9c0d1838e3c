function(histocl_c_program target)
  add_executable(${target} ${ARGN})
  set_target_properties(${target} PROPERTIES C_STANDARD 99 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  target_compile_definitions(${target} PRIVATE CL_TARGET_OPENCL_VERSION=120)
  target_compile_options(${target} PRIVATE
    "$<$<C_COMPILER_ID:GNU,Clang,AppleClang>:-O0;-pedantic-errors;${histocl_warnings}>")
  target_link_libraries(${target} PRIVATE histocl::c)
endfunction()

file(GLOB sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *_test.c)
list(TRANSFORM sources REPLACE "(.*)_test\\.c" "PART(\\1)" OUTPUT_VARIABLE parts)
list(JOIN parts "" parts)
histocl_c_program(histocl-c-tests main.c support.c ${sources})
target_compile_definitions(histocl-c-tests PRIVATE HISTOCL_VERSION="${PROJECT_VERSION}" PARTS=${parts})
target_link_libraries(histocl-c-tests PRIVATE Threads::Threads)
add_test(NAME c_api COMMAND histocl-c-tests)

if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
  add_test(NAME c_exports
    COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DHEADERS=${PROJECT_SOURCE_DIR}/include/histocl/c
      -DRELEASED=${PROJECT_SOURCE_DIR}/tests/released/cdb3635/c/include/histocl/c
      -DLIBRARY=$<TARGET_FILE:histocl_c> -DTESTS=$<TARGET_FILE:histocl-c-tests>
      -P ${CMAKE_CURRENT_SOURCE_DIR}/check_exports.cmake)
endif()

set(example ${PROJECT_SOURCE_DIR}/docs/examples/spectrum.c)
histocl_c_program(example_spectrum ${example})
histocl_check_example(example example_spectrum ${example})
histocl_isolate_tests()
