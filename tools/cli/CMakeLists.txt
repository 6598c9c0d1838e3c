add_executable(histocl-cli
  axis_choice.cpp
  commands.cpp
  main.cpp
  options.cpp
  show/bars.cpp
  show/svg.cpp
  show/tables.cpp
  show/terminal.cpp)
histocl_own_target(histocl-cli 4)
set_target_properties(histocl-cli PROPERTIES OUTPUT_NAME histocl)
target_compile_definitions(histocl-cli PRIVATE HISTOCL_VERSION="${PROJECT_VERSION}")
target_link_libraries(histocl-cli PRIVATE histocl_files CLI11::CLI11 nlohmann_json::nlohmann_json)
