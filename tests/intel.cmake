# Tests that only the preset `intel` runs, on the runtime that tools/check_intel.sh installs.
function(histocl_intel_test name environment)
  add_test(NAME intel_${name} CONFIGURATIONS intel COMMAND ${ARGN})
  set_tests_properties(intel_${name} PROPERTIES ENVIRONMENT "${environment}")
endfunction()

histocl_intel_test(python PYTHONPATH=${PROJECT_BINARY_DIR}/python
  ${PROJECT_BINARY_DIR}/venv/bin/pytest --quiet -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/python)
set_tests_properties(intel_python PROPERTIES ${long_test})

histocl_intel_test(steps "" histocl-safety-tests [steps] --warn NoAssertions)

# These alter what the driver is given, which a shared cache would hide or keep. Without AVX-512
# the driver would choose sub-groups of 8, which are too narrow to be used.
histocl_intel_test(driver "HISTOCL_CACHE=none;CL_CONFIG_CPU_VECTORIZER_MODE=16"
  histocl-safety-tests [intel],[cache] --warn NoAssertions)
set_tests_properties(embedding events sub_groups PROPERTIES ENVIRONMENT HISTOCL_CACHE=none)

foreach(lanes 16 64)
  foreach(part fill pieces scan)
    histocl_intel_test(${part}_${lanes} HISTOCL_LANES=${lanes}
      histocl-tests --filenames-as-tags "[#${part}_test]~[.]" --warn NoAssertions)
  endforeach()
endforeach()
