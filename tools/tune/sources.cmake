# The tuner has no unit of its own, which would pay for Boost's headers once more: the command line
# and the tests compile these files with theirs.
set(tune_running device_runner plans reference samples testbed validator)
set(tune_searching contest search session space workloads)
set(tune_storing locked_file shapes store)
foreach(part running searching storing)
  list(TRANSFORM tune_${part} REPLACE "(.+)" "${CMAKE_CURRENT_LIST_DIR}/\\1.cpp")
endforeach()
