# Three units: one for CLI11, one for the library's kernels and one for nlohmann-json.
include(../tune/sources.cmake)
set(parsing combinations.cpp main.cpp options.cpp)
set(running
  axes/choice.cpp
  axes/request.cpp
  commands/count.cpp
  commands/devices.cpp
  commands/digitize.cpp
  commands/group.cpp
  commands/hist.cpp
  commands/run.cpp
  commands/scan.cpp
  commands/selftest.cpp
  commands/tune.cpp
  commands/values.cpp
  data/blank_lines.cpp
  data/dataset.cpp
  data/file_reader.cpp
  data/inputs.cpp
  data/order.cpp
  data/region.cpp
  describe.cpp
  job.cpp
  lists.cpp
  ../selftest/checks.cpp
  ../selftest/diagnosis.cpp
  ../selftest/specimen.cpp
  ${tune_running})
set(showing
  show/csv.cpp
  show/figures.cpp
  show/json.cpp
  show/labels.cpp
  show/listings.cpp
  show/ruler.cpp
  show/svg/bars.cpp
  show/svg/canvas.cpp
  show/svg/heat_map.cpp
  show/svg/page.cpp
  show/terminal.cpp
  show/tuning.cpp
  ${tune_searching}
  ${tune_storing})
add_executable(histocl-cli ${parsing} ${running} ${showing})
histocl_own_target(histocl-cli 0)
set_target_properties(histocl-cli PROPERTIES OUTPUT_NAME histocl UNITY_BUILD_MODE GROUP)
foreach(unit parsing running showing)
  set_source_files_properties(${${unit}} PROPERTIES UNITY_GROUP ${unit})
endforeach()
target_compile_definitions(histocl-cli PRIVATE HISTOCL_VERSION="${PROJECT_VERSION}")
target_link_libraries(histocl-cli PRIVATE histocl_files CLI11::CLI11 nlohmann_json::nlohmann_json)
if(MSVC)
  target_sources(histocl-cli PRIVATE windows/utf8.manifest)
elseif(WIN32)
  enable_language(RC)
  target_sources(histocl-cli PRIVATE windows/utf8.rc)
endif()
