# Runs PROGRAM with the argument NAME, and compares what it prints with SOURCE's "// > " lines.
file(STRINGS ${SOURCE} expected REGEX "^// > ")
list(TRANSFORM expected REPLACE "^// > " "")
list(JOIN expected "\n" expected)
execute_process(COMMAND ${PROGRAM} ${NAME} OUTPUT_VARIABLE printed COMMAND_ERROR_IS_FATAL ANY)
if(NOT printed STREQUAL "${expected}\n")
  message(FATAL_ERROR "${NAME} printed\n${printed}but its source says\n${expected}")
endif()
