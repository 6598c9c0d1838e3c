# Builds examples, and tests that each prints the "// > " lines of its source.

function(histocl_check_example prefix program source)
  get_filename_component(name ${source} NAME_WE)
  add_test(NAME ${prefix}_${name}
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${program}> -DNAME=${name} -DSOURCE=${source}
      -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/check_example.cmake)
endfunction()

# The examples that are named after `folder` are whole programs. The others share main.cpp.
function(histocl_add_examples prefix folder)
  add_executable(${prefix}_short ${folder}/main.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/(main|public_names).cpp$")
  foreach(source IN LISTS sources)
    get_filename_component(name ${source} NAME_WE)
    set(program ${prefix}_short)
    if(name IN_LIST ARGN)
      set(program ${prefix}_${name})
      add_executable(${program})
    endif()
    target_sources(${program} PRIVATE ${source})
    histocl_check_example(${prefix} ${program} ${source})
  endforeach()
  foreach(name short ${ARGN})
    histocl_own_target(${prefix}_${name} 0)
    target_compile_options(${prefix}_${name} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)
  endforeach()
endfunction()
