# LIBRARY must export exactly the functions that the HEADERS folder declares, and TESTS call all.
cmake_minimum_required(VERSION 3.22)

function(dynamic_symbols file selection result)
  execute_process(COMMAND ${NM} --dynamic --portability ${selection} ${file}
    OUTPUT_VARIABLE lines OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX REPLACE "[@ ][^\n]*" "" names "${lines}")
  string(REPLACE "\n" ";" names "${names}")
  set(${result} ${names} PARENT_SCOPE)
endfunction()

function(require_within some all complaint)
  list(REMOVE_ITEM some ${all})
  if(some)
    message(SEND_ERROR "${complaint}: ${some}")
  endif()
endfunction()

file(GLOB headers ${HEADERS}/*.h)
foreach(header IN LISTS headers)
  file(READ ${header} text)
  string(REGEX MATCHALL "\n(histocl_status|void|cl_int|const char\\*) histocl_[a-z0-9_]+\\(" found "${text}")
  list(TRANSFORM found REPLACE ".* (.*)\\(" "\\1")
  list(APPEND declared ${found})
endforeach()

dynamic_symbols(${LIBRARY} --defined-only exported)
list(FILTER exported EXCLUDE REGEX "^HISTOCL_[0-9.]+$")
dynamic_symbols(${TESTS} --undefined-only called)
require_within("${exported}" "${declared}" "Exported, but in no header")
require_within("${declared}" "${exported}" "Declared, but not exported")
require_within("${declared}" "${called}" "Called by no test")
